import { countKeys } from '../../formats/vmd/write';
import { type OnProgress, stepOf } from '../progress';
import { chooseKeys, type VmdKeys } from './keys';
import type { PreparedSamples } from './prepare';
import { sliceSamples } from './samples';

/** The most keys that MMD is reported to load. */
export const MOST_KEYS = { bones: 600_000, morphs: 20_000 } as const;

const KINDS = ['bones', 'morphs'] as const;
/** A part is fitted afresh, and may come out with a few more keys than its share of the whole. */
const FILL = 0.95;

export function isLoadable(keys: VmdKeys): boolean {
  return KINDS.every((kind) => countKeys(keys[kind]) <= MOST_KEYS[kind]);
}

/**
 * Cuts a dance whose `keys` are too many into stretches of time that MMD loads. Each starts at
 * frame 0, on the pose with which the one before it ends.
 */
export function splitIntoParts(
  samples: PreparedSamples,
  keys: VmdKeys,
  toleranceMetres: number,
  onProgress: OnProgress,
): VmdKeys[] {
  if (isLoadable(keys) || samples.frames <= 2) return [keys];
  const cuts = findCuts(keys, samples.frames);
  return cuts.slice(1).flatMap((last, i) => {
    const part = { ...samples, ...sliceSamples(samples, cuts[i], last) };
    const own = chooseKeys(part, toleranceMetres, stepOf(onProgress, i, cuts.length - 1));
    return splitIntoParts(part, own, toleranceMetres, () => {});
  });
}

/** The frames on which parts meet, with the first and the last. There are at least two parts. */
function findCuts(keys: VmdKeys, frames: number): number[] {
  const tallies = KINDS.map((kind) => {
    const perFrame = new Uint32Array(frames);
    for (const run of keys[kind]) for (const frame of Array.from(run.frames)) perFrame[frame]++;
    // Every bone or morph may need a key at each end of a part.
    return { perFrame, room: FILL * MOST_KEYS[kind] - 2 * keys[kind].length, used: 0 };
  });
  const cuts = [0];
  for (let frame = 1; frame < frames - 1; frame++) {
    for (const tally of tallies) tally.used += tally.perFrame[frame];
    if (tallies.every(({ used, room }) => used <= room)) continue;
    cuts.push(frame);
    for (const tally of tallies) tally.used = 0;
  }
  return [...(cuts.length > 1 ? cuts : [0, frames >> 1]), frames - 1];
}
