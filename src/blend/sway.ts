import type { BoundClip, Ground } from '../rig/bound-clip';
import { clamp, lerp } from '../rig/math';
import { sampleGround } from '../rig/sample';

/** A clip's travel without its sway: x and z at evenly spaced times from `from` to `to`. */
export interface Travel {
  from: number;
  to: number;
  x: Float64Array;
  z: Float64Array;
}

/** Samples a second. */
export const TRAVEL_RATE = 30;
const SHORTEST_WINDOW_SECONDS = 0.25;

/** How far the root may stray and still be swaying, as shares of its height at rest. */
export const SWAY_SIDEWAYS = 0.3;
export const SWAY_ONWARD = 0.16;
const SWAY_ON_A_WINDING_PATH = 0.08;

const known = new WeakMap<BoundClip, Map<string, Travel>>();

/**
 * Tells travel from sway between two times of a clip. Travel is the smoothest path that stays near
 * the root and meets it at both ends: a straight line at an even pace for any cycle, and a moving
 * average, as wide as will do, for a capture that wanders.
 */
export function travelOf(clip: BoundClip, ground: Ground, from: number, to: number): Travel {
  const ranges = known.get(clip) ?? new Map<string, Travel>();
  const travel =
    ranges.get(`${from} ${to}`) ?? withoutSway(rootPathOf(clip, ground, from, to), ground.spot[1]);
  known.set(clip, ranges.set(`${from} ${to}`, travel));
  return travel;
}

/** One axis of a `Travel` at a time in the clip. */
export function travelAt({ from, to }: Travel, axis: Float64Array, time: number): number {
  const at = to > from ? clamp((time - from) / (to - from), 0, 1) * (axis.length - 1) : 0;
  const i = Math.min(Math.floor(at), axis.length - 2);
  return lerp(axis[i], axis[i + 1], at - i);
}

/** The root's path between two times of a clip, with its sway. */
export function rootPathOf(clip: BoundClip, ground: Ground, from: number, to: number): Travel {
  const steps = Math.max(1, Math.ceil((to - from) * TRAVEL_RATE));
  const x = new Float64Array(steps + 1);
  const z = new Float64Array(steps + 1);
  const root = [0, 0, 0, 0];
  for (let i = 0; i <= steps; i++) {
    sampleGround(root, clip, ground, lerp(from, to, i / steps));
    [x[i], , z[i]] = root;
  }
  return { from, to, x, z };
}

/** The size of a body whose root rests at a height. A root on the floor says nothing of it. */
export function bodyMetres(restMetres: number): number {
  return restMetres > 0.05 ? restMetres : 1;
}

/** The travel in the path of a root that rests at a height. The path is sampled at `TRAVEL_RATE`. */
export function withoutSway({ from, to, x, z }: Travel, restMetres: number): Travel {
  const steps = x.length - 1;
  const size = bodyMetres(restMetres);
  const distance = Math.hypot(x[steps] - x[0], z[steps] - z[0]);
  let travel: Travel = { from, to, x: lineThroughEnds(x), z: lineThroughEnds(z) };
  const straight = x.every((_, i) => {
    const dx = x[i] - travel.x[i];
    const dz = z[i] - travel.z[i];
    const onward = (dx * (x[steps] - x[0]) + dz * (z[steps] - z[0])) / Math.max(distance, size);
    return Math.hypot(dx, dz) <= SWAY_SIDEWAYS * size && Math.abs(onward) <= SWAY_ONWARD * size;
  });
  if (straight) return travel;

  for (let reach = steps >> 1; ; reach = Math.floor(reach * 0.7)) {
    travel = { from, to, x: averaged(x, reach), z: averaged(z, reach) };
    const strays = x.some(
      (_, i) => Math.hypot(x[i] - travel.x[i], z[i] - travel.z[i]) > SWAY_ON_A_WINDING_PATH * size,
    );
    if (!strays || 2 * reach <= SHORTEST_WINDOW_SECONDS * TRAVEL_RATE) return travel;
  }
}

export function lineThroughEnds(values: Float64Array): Float64Array {
  const last = values.length - 1;
  return values.map((_, i) => lerp(values[0], values[last], i / last));
}

/** A moving average. Past each end the values are mirrored through it, so the ends stay put. */
export function averaged(values: Float64Array, reach: number): Float64Array {
  const last = values.length - 1;
  const at = (i: number): number =>
    i < 0
      ? 2 * values[0] - values[-i]
      : i > last
        ? 2 * values[last] - values[2 * last - i]
        : values[i];
  let sum = 0;
  for (let i = -reach; i < reach; i++) sum += at(i);
  return values.map((_, i) => {
    sum += at(i + reach);
    const mean = sum / (2 * reach + 1);
    sum -= at(i - reach);
    return mean;
  });
}
