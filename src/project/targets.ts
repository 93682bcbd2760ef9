import { InputError } from '../base/problem';
import { listNames, type Text, text } from '../base/text';
import type { Character, Look, Project, TargetRef, WrittenTarget } from './schema';

/** What a character's pins are held to and its looks follow: the stage, or a bone or a prop of any character. */

/** Every target of a character but the stage. */
export function targetsOf({ pins, looks }: Pick<Character, 'pins' | 'looks'>): TargetRef[] {
  return [...pins.map(({ to }) => to), ...looks.map(targetOfLook)].flatMap((each) => each ?? []);
}

/** Undefined for a point or the camera, which are on the stage. */
export function targetOfLook({ at }: Pick<Look, 'at'>): TargetRef | undefined {
  return at === 'camera' || Array.isArray(at) ? undefined : at;
}

/**
 * A character with each target rewritten. An item goes with its target if `change` gives undefined.
 * If nothing changes, it is the same object.
 */
export function mapTargets(
  character: Character,
  change: (target: TargetRef) => TargetRef | undefined,
): Character {
  if (targetsOf(character).every((target) => change(target) === target)) return character;
  const pins = character.pins.flatMap((pin) => {
    const to = pin.to && change(pin.to);
    return to === pin.to ? [pin] : to ? [{ ...pin, to }] : [];
  });
  const looks = character.looks.flatMap((look) => {
    const before = targetOfLook(look);
    const at = before && change(before);
    return at === before ? [look] : at ? [{ ...look, at }] : [];
  });
  return { ...character, pins, looks };
}

/** The index of the character that carries a target of the character at `own`, or -1. */
export function holderOf(
  { characters }: Pick<Project, 'characters'>,
  own: number,
  target: Pick<TargetRef, 'character'>,
): number {
  if (target.character === undefined) return own;
  return characters.findIndex(({ name }) => name === target.character);
}

/** A target as the character at `own` names it. Undefined if its holder or its prop is not there. */
export function targetFrom(
  project: Project,
  own: number,
  target: TargetRef,
): TargetRef | undefined {
  const holder = holderOf(project, own, target);
  if (holder < 0 || (target.prop ?? 0) > project.characters[holder].props.length) return undefined;
  const { character, ...unnamed } = target;
  return holder === own && character !== undefined ? unnamed : target;
}

/** The indices of the other characters that one has targets on. */
export function partnersOf(project: Project, own: number): number[] {
  const holders = targetsOf(project.characters[own]).map((to) => holderOf(project, own, to));
  return [...new Set(holders)].filter((holder) => holder >= 0 && holder !== own);
}

/** Rewrites the targets on the character at `holder`, whoever has them. See `mapTargets`. */
export function mapTargetsOn(
  project: Project,
  holder: number,
  change: (target: TargetRef) => TargetRef | undefined,
): Project {
  const characters = project.characters.map((character, own) =>
    mapTargets(character, (to) => (holderOf(project, own, to) === holder ? change(to) : to)),
  );
  const isSame = characters.every((character, i) => character === project.characters[i]);
  return isSame ? project : { ...project, characters };
}

/**
 * A target as it is kept in memory: a prop by its number, and the character at `own` by no name.
 * One that names nothing in `cast` throws an `InputError`, which starts with `place`.
 */
export function restoreTarget(
  cast: readonly Pick<Character, 'name' | 'props'>[],
  own: number,
  { character: name, bone, prop }: WrittenTarget,
  place: string,
): TargetRef {
  const refuse = (code: string, why: Text): InputError =>
    new InputError(code, text`${place}: ${why}`);
  const holder = name === undefined ? own : cast.findIndex((other) => other.name === name);
  if (holder < 0) {
    const names = listNames(cast.map((other, i) => (other.name ? `"${other.name}"` : `#${i + 1}`)));
    const why = text`There is no character "${name ?? ''}". The project has ${names}.`;
    throw refuse('no-such-character', why);
  }
  const whose = holder === own ? {} : { character: name };
  if (prop === undefined) return { ...whose, bone };

  const models = cast[holder].props.map(({ model }) => model);
  const number = typeof prop === 'number' ? prop : models.indexOf(prop) + 1;
  if (number >= 1 && number <= models.length) return { ...whose, prop: number };
  const [who, wanted] = [cast[holder].name || holder + 1, JSON.stringify(prop)];
  const held = listNames(models.map((model, i) => `${i + 1} "${model}"`));
  throw refuse(
    'no-such-prop',
    models.length > 0
      ? text`Character "${who}" has no prop ${wanted}. It has ${held}.`
      : text`Character "${who}" has no props.`,
  );
}
