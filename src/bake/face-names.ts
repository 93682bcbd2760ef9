import { type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { chosenShape, type FittedFace, fitFace } from '../bind/face/match';
import type { ConfiguredRig } from '../bind/options';
import type { Track } from '../rig/clip';
import { lookUpShape } from '../rig/face/shapes';
import { clamp } from '../rig/math';
import { createRig, type Rig } from '../rig/rig';
import { warnOfLostMorphs } from './losses';

/** The morph names that a format's players expect. */
interface MorphNameSet {
  format: string;
  names: readonly string[];
  /** Whether a morph outside `names` may be written under its own name. */
  accepts(name: string): boolean;
  /** Whether weights are clamped to 0..1. */
  clamps: boolean;
}

export interface NamedFace {
  names: string[];
  /** Their targets are indices into `names`. */
  tracks: Track[];
  /** The character's morphs that are written with the same shape and weights. */
  kept: number[];
  warnings: Warning[];
}

/** Maps a character's morph tracks to a format's standard names: the reverse of an import. */
export function nameFace(
  character: ConfiguredRig,
  sampled: Track[],
  nameSet: MorphNameSet,
): NamedFace {
  const keyed = sampled.filter(({ channel }) => channel === 'morph');
  const nameOf = ({ target }: Track): string => character.rig.morphs[target].name;
  const standard = createRig([], { morphs: nameSet.names.map((name) => ({ name })) });
  const fit = (tracks: Track[]): FittedFace =>
    fitFace(tracks, character, { rig: standard, settings: {} });
  const fitted = fit(keyed);
  // A standard name is unmatched if the face table maps that morph to another shape.
  const extra = fitted.unmatched.filter(
    (name) => nameSet.accepts(name) && !nameSet.names.includes(name),
  );
  const lost = fitted.unmatched.filter((name) => !extra.includes(name));
  const names = [...nameSet.names, ...extra];
  const tracks = [
    ...fitted.tracks,
    ...extra.map((name, i) => ({
      ...(keyed.find((track) => nameOf(track) === name) as Track),
      target: nameSet.names.length + i,
    })),
  ].map((track) => (nameSet.clamps ? clamped(track) : track));

  const kept: NamedFace['kept'] = [];
  const changed = new Set<string>();
  for (const own of keyed) {
    const name = nameOf(own);
    const reached = extra.includes(name)
      ? [names.indexOf(name)]
      : fit([own]).tracks.map(({ target }) => target);
    const twin = tracks.find((track) => reached.includes(track.target) && isSame(track, own));
    const shape = (!extra.includes(name) && chosenShape(character, name)) || shapeOf(name);
    const isAlike = twin && shapeOf(names[twin.target]) === shape;
    if (isAlike) kept.push(own.target);
    if (!isAlike && reached.length > 0 && own.values.some(Boolean)) changed.add(name);
  }
  const warnings = warnOfLostMorphs(lost, nameSet.format);
  if (changed.size > 0) {
    const what = text`These morphs are written as the nearest that ${nameSet.format} has, alone or mixed: ${listNames([...changed])}.`;
    warnings.push(warning('morphs-approximated', what));
  }
  return { names, tracks, kept, warnings };
}

/** The kept morphs that read-back can compare: those that no changed morph drives or overrides. */
export function comparableMorphs(rig: Rig, sampled: Track[], { kept }: NamedFace): number[] {
  const others = sampled
    .filter((t) => t.channel === 'morph' && !kept.includes(t.target) && t.values.some(Boolean))
    .map(({ target }) => rig.morphs[target]);
  const driven = new Set(others.flatMap(({ members = [] }) => members.map(({ morph }) => morph)));
  const isOverridden = others.some(({ expression: e }) =>
    [e?.overrideBlink, e?.overrideLookAt, e?.overrideMouth].some((how) => how && how !== 'none'),
  );
  return kept.filter(
    (morph) => !driven.has(morph) && !(isOverridden && rig.morphs[morph].expression),
  );
}

function shapeOf(name: string): string | undefined {
  return lookUpShape(name)?.shape.name;
}

function clamped(track: Track): Track {
  return { ...track, values: track.values.map((weight) => clamp(weight, 0, 1)) };
}

function isSame(a: Track, b: Track): boolean {
  return a.values.every((weight, i) => Math.abs(weight - b.values[i]) < 1e-6);
}
