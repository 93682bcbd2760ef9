import { Vector3 } from 'three';
import { stoppingPoint } from '../../base/interrupt';
import { smoothstep } from '../../rig/math';

/** Planting is worked out on a grid of its own, whatever the project's frame rate. */
export const GRID_RATE = 60;

/** A power of two: enough for some seconds around the playhead, and few enough to play for ever. */
const MOST_KEPT = 512;

/**
 * Remembers a pure function of the grid frame, for the frames that were asked about of late. If it
 * `isSlow`, a pose may be interrupted after each new one.
 */
export function memoized<T>(
  compute: (frame: number) => T,
  { kept = MOST_KEPT, isSlow = false } = {},
): (frame: number) => T {
  const frames = new Array<number>(kept);
  const values = new Array<T>(kept);
  return (frame) => {
    const slot = frame & (kept - 1);
    if (frames[slot] !== frame) {
      values[slot] = compute(frame);
      frames[slot] = frame;
      if (isSlow) stoppingPoint();
    }
    return values[slot];
  };
}

/** The speed that a correction has as it is let go dies away within this many frames. */
const MOMENTUM_FRAMES = 10;

/**
 * Extends a correction that is `fixed` on some frames to those between. It eases to nothing within
 * `reach` frames of them, with no jump in value or in speed, and bridges a shorter gap.
 */
export function eased(
  fixed: (frame: number) => Vector3 | undefined,
  frame: number,
  reach: number,
): Vector3 {
  const own = fixed(frame);
  if (own) return own;
  const distances = [-1, 1].map((side) => {
    for (let away = 1; away < reach; away++) if (fixed(frame + side * away)) return away;
    return reach;
  });
  const span = Math.min(reach, distances[0] + distances[1]);
  const sum = new Vector3();
  for (const [i, away] of distances.entries()) {
    const side = 2 * i - 1;
    const edge = away < span ? fixed(frame + side * away) : undefined;
    if (!edge) continue;
    const speed = edge.clone().sub(fixed(frame + side * (away + 1)) ?? edge);
    const u = away / span;
    const v = Math.min(1, away / Math.min(span, MOMENTUM_FRAMES));
    sum.addScaledVector(edge, 1 - smoothstep(u)).addScaledVector(speed, away * (1 - v) ** 2);
  }
  return sum;
}

/** Eases from 0 on a frame that `isHeld` to 1 at `reach` frames from the nearest such. */
export function freedom(isHeld: (frame: number) => boolean, frame: number, reach: number): number {
  let away = 0;
  while (away < reach && !isHeld(frame - away) && !isHeld(frame + away)) away++;
  return smoothstep(away / reach);
}
