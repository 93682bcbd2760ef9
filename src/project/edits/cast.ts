import { produce } from 'immer';
import { stem } from '../../base/paths';
import { eyelidsOf } from '../../bind/face/eyelids';
import type { Rig } from '../../rig/rig';
import { createCharacter, createLayer, nextId, withNewIds } from '../create';
import { lendersOf } from '../lenders';
import { portCharacter, portLayers, portTargets } from '../port';
import type { Character, Project, TargetRef } from '../schema';
import { mapTargetsOn, partnersOf } from '../targets';
import { listFile } from './list-file';
import { tidy } from './patch';

/** The rig of a model, if it has been read. */
export type RigOf = (model: string) => Rig | undefined;

const SPACING_METRES = 1.2;

/** A character's name, or its model's name if it has none. */
export function characterName({ name, model }: Character): string {
  return name || stem(model);
}

/** Adds a character beside the others, with one empty layer. It blinks if its `rig` has eyelids. */
export function addCharacter(
  project: Project,
  model: string,
  layerName: string,
  rig?: Rig,
): Project {
  const [x, y, z] = project.characters
    .map(({ position }) => position)
    .reduce((a, b) => (b[0] > a[0] ? b : a));
  const character = createCharacter(model, {
    name: freeName(project.characters, stem(model)),
    position: [tidy(x + SPACING_METRES), y, z],
    blink: hasEyelids(project, model, rig),
    layers: [createLayer(nextId(project), { name: layerName })],
  });
  return produce(project, ({ characters, files }) => {
    characters.push(character);
    listFile(files, model);
  });
}

/** A name that is taken gets a number. Whatever refers to it by name follows the new one. */
export function renameCharacter(project: Project, index: number, wanted: string): Project {
  const borrowers = borrowersOf(project, index);
  const isPartner = project.characters.some((_, own) => partnersOf(project, own).includes(index));
  const isReferredTo = borrowers.length > 0 || isPartner;
  const needed = wanted || (isReferredTo ? stem(project.characters[index].model) : '');
  const name = needed && freeName(project.characters.toSpliced(index, 1), needed);
  const followed = mapTargetsOn(project, index, (target) =>
    (target.character ?? name) === name ? target : { ...target, character: name },
  );
  return produce(followed, ({ characters }) => {
    characters[index].name = name;
    for (const borrower of borrowers) characters[borrower].layersFrom = name;
  });
}

/** A target on the character at `holder`, as the one at `own` names it. A holder with no name gets one. */
export function nameHolder(
  project: Project,
  own: number,
  holder: number,
  target: TargetRef,
): { project: Project; target: TargetRef } {
  if (holder === own) return { project, target };
  const named = renameCharacter(project, holder, characterName(project.characters[holder]));
  return { project: named, target: { character: named.characters[holder].name, ...target } };
}

/** Its borrowers get copies of its layers, and pins and looks at it go. The last one cannot be removed. */
export function removeCharacter(project: Project, index: number, rigOf: RigOf): Project {
  if (project.characters.length === 1) return project;
  const settled = borrowersOf(project, index).reduce(
    (next, borrower) => copyBorrowedLayers(next, borrower, rigOf),
    mapTargetsOn(project, index, () => undefined),
  );
  return produce(settled, ({ characters }) => void characters.splice(index, 1));
}

/** Whether a character could play the layers of `lender` without making a cycle. */
export function canBorrow(project: Project, index: number, lender: number): boolean {
  return !lendersOf(project, lender).includes(project.characters[index]);
}

/** Makes a character borrow the layers of `lender`, naming the lender if needed. Null stops it. */
export function borrowLayers(project: Project, index: number, lender: number | null): Project {
  if (lender === null)
    return produce(project, ({ characters }) => void delete characters[index].layersFrom);
  if (!canBorrow(project, index, lender)) return project;
  const named = renameCharacter(project, lender, characterName(project.characters[lender]));
  return produce(named, ({ characters }) => {
    characters[index].layersFrom = characters[lender].name;
  });
}

/** Puts copies of its lender's layers beneath a character's own, and stops borrowing them. */
export function copyBorrowedLayers(project: Project, index: number, rigOf: RigOf): Project {
  const lender = lendersOf(project, index).at(-2);
  if (!lender) return project;
  const { model, layers } = project.characters[index];
  const [from, to] = [lender.model, model].map((path) => ({ path, rig: rigOf(path) }));
  const copies = withNewIds(portLayers(lender.layers, from, to), nextId(project));
  return produce(project, ({ characters }) => {
    characters[index].layers = [...copies, ...layers];
    if (lender.layersFrom === undefined) delete characters[index].layersFrom;
    else characters[index].layersFrom = lender.layersFrom;
  });
}

/** Gives a character another model, keeping its layers, masks and props. See `portCharacter`. */
export function replaceModel(
  project: Project,
  index: number,
  model: string,
  rigOf: RigOf,
): Project {
  const character = project.characters[index];
  if (character.model === model) return project;
  const [from, to] = [character.model, model].map((path) => ({ path, rig: rigOf(path) }));
  const ported = portTargets(project, index, from.rig, to.rig);
  return produce(ported, ({ characters, files }) => {
    characters[index] = portCharacter(ported.characters[index], from, to);
    // The choice not to blink is kept only from a model that could.
    const wanted = character.blink || (from.rig && !hasEyelids(project, from.path, from.rig));
    if (to.rig) characters[index].blink = Boolean(wanted) && hasEyelids(project, model, to.rig);
    listFile(files, model);
    listFile(files, from.path);
  });
}

function hasEyelids({ files }: Project, model: string, rig: Rig | undefined): boolean {
  const settings = Object.hasOwn(files, model) ? files[model] : {};
  return rig !== undefined && eyelidsOf({ rig, settings }) !== undefined;
}

function borrowersOf(project: Project, index: number): number[] {
  return [...project.characters.keys()].filter(
    (other) => lendersOf(project, other).at(-2) === project.characters[index],
  );
}

function freeName(others: readonly Character[], wanted: string): string {
  const taken = new Set(others.map((other) => characterName(other).toLowerCase()));
  let name = wanted;
  for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${wanted} ${n}`;
  return name;
}
