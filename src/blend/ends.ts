import { EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import type { BoundClip } from '../rig/bound-clip';

/** A part of a clip, in its own seconds. */
export interface ClipPart {
  from: number;
  to: number;
}

/** Ends that are this many frames' change apart still meet, as when a cycle lacks its last frame. */
export const FRAMES_APART = 1.5;

/** All of a clip's motion. Of a clip that has been closed into a cycle, only that cycle counts. */
export function wholeOf({ cycle, calibrationSeconds = 0, durationSeconds }: BoundClip): ClipPart {
  return cycle ?? { from: calibrationSeconds, to: durationSeconds };
}

/** Whether the joints other than the root move, and if so whether they end as they began. */
export function limbsOver(
  clip: BoundClip,
  { from, to }: ClipPart,
): 'still' | 'closed' | 'unclosed' {
  const { times, channels, ground } = clip;
  const { targets, keys, moving } = channels.rotation;
  const turned = new Set(ground && [ground.root, ...ground.carriers.map(({ node }) => node)]);
  const slots = [...targets.subarray(0, moving).keys()].filter((i) => !turned.has(targets[i]));
  const [first, last] = [from, to].map((time) =>
    Math.max(0, indexAtOrBefore(times, time + EPSILON_SECONDS)),
  );
  if (slots.length === 0 || first === last) return 'still';
  const apart = (a: number, b: number): number =>
    slots.reduce((sum, slot) => {
      const [p, q] = [a, b].map((key) => keys.subarray(4 * (key * moving + slot)));
      const chord = (sign: number): number =>
        Math.hypot(...[0, 1, 2, 3].map((k) => p[k] + sign * q[k]));
      return sum + Math.min(chord(1), chord(-1));
    }, 0);
  const step = Math.max(apart(first, first + 1), apart(last - 1, last));
  return apart(first, last) <= FRAMES_APART * step + 1e-3 ? 'closed' : 'unclosed';
}
