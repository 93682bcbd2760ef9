import { countKeys } from '../../formats/vmd/write';
import { type OnProgress, stepOf } from '../progress';
import { chooseKeys, type VmdKeys } from './keys';
import type { PreparedSamples } from './prepare';
import { sliceSamples } from './samples';

/** The most keys that MMD is reported to load. */
export const MOST_KEYS = { bones: 600_000, morphs: 20_000 } as const;

const KINDS = ['bones', 'morphs'] as const;
/** Parts are underfilled, as each is reduced again and may get a few more keys than its share. */
const FILL = 0.95;

export function isLoadable(keys: VmdKeys): boolean {
  return KINDS.every((kind) => countKeys(keys[kind]) <= MOST_KEYS[kind]);
}

/**
 * Splits a motion with too many `keys` into consecutive parts that MMD can load. Each starts at
 * frame 0, on the last pose of the one before.
 */
export function splitIntoParts(
  samples: PreparedSamples,
  keys: VmdKeys,
  toleranceMetres: number,
  onProgress: OnProgress,
): VmdKeys[] {
  if (isLoadable(keys) || samples.frames <= 2) return [keys];
  const boundaries = findBoundaries(keys, samples.frames);
  return boundaries.slice(1).flatMap((last, i) => {
    const part = { ...samples, ...sliceSamples(samples, boundaries[i], last) };
    const own = chooseKeys(part, toleranceMetres, stepOf(onProgress, i, boundaries.length - 1));
    return splitIntoParts(part, own, toleranceMetres, () => {});
  });
}

/** The frames at which parts start and end. There are at least two parts. */
function findBoundaries(keys: VmdKeys, frames: number): number[] {
  const tallies = KINDS.map((kind) => {
    const perFrame = new Uint32Array(frames);
    for (const run of keys[kind]) for (const frame of Array.from(run.frames)) perFrame[frame]++;
    // Every bone or morph may need a key at each end of a part.
    return { perFrame, room: FILL * MOST_KEYS[kind] - 2 * keys[kind].length, used: 0 };
  });
  const boundaries = [0];
  for (let frame = 1; frame < frames - 1; frame++) {
    for (const tally of tallies) tally.used += tally.perFrame[frame];
    if (tallies.every(({ used, room }) => used <= room)) continue;
    boundaries.push(frame);
    for (const tally of tallies) tally.used = 0;
  }
  return [...(boundaries.length > 1 ? boundaries : [0, frames >> 1]), frames - 1];
}
