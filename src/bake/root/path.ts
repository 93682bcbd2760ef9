import { lineThroughEnds, SWAY_ONWARD, withoutSway } from '../../blend/sway';
import { clamp } from '../../rig/math';
import type { BodyTrace } from './trace';

/** Where the root goes, without the body's sway and bounce. Each value is for one time of a trace. */

interface FloorPath {
  x: Float64Array;
  z: Float64Array;
}

/** A body rises by up to this share of its size in a run, or on uneven ground. */
const BOUNCE = 0.12;

/** The smoothest path that stays near the hips and meets them at both ends. */
export function findTravel({ x, z, spot }: BodyTrace): FloorPath {
  return withoutSway({ from: 0, to: 1, x, z }, spot.y);
}

/** Likewise for a root that turns: an even pace along its heading, if the hips keep to that. */
export function findSteeredTravel(trace: BodyTrace, heading: Float64Array): FloorPath {
  if (heading.every((radians) => radians === heading[0])) return findTravel(trace);
  const { x, z, size } = trace;
  const steps = x.length - 1;
  const axes = Array.from({ length: steps }, (_, i) => {
    const radians = (heading[i] + heading[i + 1]) / 2;
    return [Math.cos(radians), Math.sin(radians)];
  });
  let [left, ahead] = [0, 0];
  for (const [i, [cos, sin]] of axes.entries()) {
    left += ((x[i + 1] - x[i]) * cos - (z[i + 1] - z[i]) * sin) / steps;
    ahead += ((x[i + 1] - x[i]) * sin + (z[i + 1] - z[i]) * cos) / steps;
  }
  const arc = { x: new Float64Array(steps + 1), z: new Float64Array(steps + 1) };
  for (const [i, [cos, sin]] of axes.entries()) {
    arc.x[i + 1] = arc.x[i] + left * cos + ahead * sin;
    arc.z[i + 1] = arc.z[i] + ahead * cos - left * sin;
  }
  const path = { x: withEndsOf(x, arc.x), z: withEndsOf(z, arc.z) };
  const strays = x.some(
    (_, i) => Math.hypot(x[i] - path.x[i], z[i] - path.z[i]) > SWAY_ONWARD * size,
  );
  return strays ? findTravel(trace) : path;
}

/**
 * How far the hips and the feet have both gone up, or down: it follows a jump or a flight of stairs,
 * but not a crouch, a tuck or the bounce of a run. It is level or climbs evenly where that will do.
 */
export function findHeight({ y, clearance, size }: BodyTrace): Float64Array {
  const last = y.length - 1;
  const isBounce = (metres: number): boolean => Math.abs(metres) <= BOUNCE * size;
  const riseAt = (i: number, hipsFrom: number, feetFrom: number): number => {
    const [hips, feet] = [y[i] - hipsFrom, clearance[i] - feetFrom];
    return clamp(0, Math.min(hips, feet), Math.max(hips, feet));
  };
  const start = isBounce(riseAt(0, 0, 0)) ? 0 : clearance[0];
  const climb = isBounce(riseAt(last, y[0], clearance[0])) ? 0 : clearance[last] - clearance[0];
  const line = y.map((_, i) => start + (climb * i) / last);

  const rises = line.map((level, i) => riseAt(i, level, level));
  for (let from = 0, to = 1; to <= rises.length; to++) {
    if (Math.sign(rises[to]) === Math.sign(rises[from])) continue;
    if (rises.subarray(from, to).every(isBounce)) rises.fill(0, from, to);
    from = to;
  }
  return withEndsOf(
    line,
    line.map((level, i) => level + rises[i]),
  );
}

/** `values`, tilted and shifted so that their ends are those of `other`. */
function withEndsOf(other: Float64Array, values: Float64Array): Float64Array {
  const gaps = lineThroughEnds(other.map((value, i) => value - values[i]));
  return values.map((value, i) => value + gaps[i]);
}
