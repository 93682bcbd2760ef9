import { countKeys } from '../../formats/vmd/write';
import type { OnProgress } from '../progress';
import { listKeys, type VmdPart } from './keys';
import type { FittedBones } from './reduce';
import type { MmdSamples } from './samples';

/** The most keys that MMD is reported to load. */
export const MOST_KEYS = { bones: 600_000, morphs: 20_000 } as const;

const KINDS = ['bones', 'morphs'] as const;
/** Parts are underfilled, as a cut may add a few keys on either side of it. */
const FILL = 0.95;

export function isLoadable(part: VmdPart): boolean {
  return KINDS.every((kind) => countKeys(part[kind]) <= MOST_KEYS[kind]);
}

/**
 * Splits a motion with too many keys into consecutive ones that MMD can load. Each starts on the
 * last frame of the one before.
 */
export function splitIntoParts(
  samples: MmdSamples,
  fitted: FittedBones,
  whole: VmdPart,
  toleranceMetres: number,
  onProgress: OnProgress,
): VmdPart[] {
  let parts = [whole];
  for (let report = onProgress; ; report = () => {}) {
    const cuts = parts
      .filter((part) => !isLoadable(part) && part.last > part.first + 1)
      .flatMap(findCuts);
    if (cuts.length === 0) return parts;
    fitted.cut(cuts, report);
    const starts = [...parts.map(({ first }) => first), ...cuts].sort((a, b) => a - b);
    parts = starts.map((first, i) =>
      listKeys(samples, fitted.bones, toleranceMetres, first, starts[i + 1] ?? whole.last),
    );
  }
}

/** The frames inside a part at which to cut it. There is at least one. */
function findCuts(part: VmdPart): number[] {
  const { first, last } = part;
  const tallies = KINDS.map((kind) => {
    const perFrame = new Uint32Array(last + 1);
    for (const { frames } of part[kind]) for (const frame of frames) perFrame[frame]++;
    // Every bone or morph may need a key at each end of a part.
    return { perFrame, room: FILL * MOST_KEYS[kind] - 2 * part[kind].length, used: 0 };
  });
  const cuts: number[] = [];
  for (let frame = first + 1; frame < last; frame++) {
    for (const tally of tallies) tally.used += tally.perFrame[frame];
    if (tallies.every(({ used, room }) => used <= room)) continue;
    cuts.push(frame);
    for (const tally of tallies) tally.used = 0;
  }
  return cuts.length > 0 ? cuts : [(first + last + 1) >> 1];
}
