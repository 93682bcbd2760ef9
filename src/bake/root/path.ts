import { averaged, lineThroughEnds, SWAY_ONWARD, withoutSway } from '../../blend/sway';
import type { BodyTrace } from './trace';

/** Where the root goes, without the body's sway and bounce. Each value is for one time of a trace. */

interface FloorPath {
  x: Float64Array;
  z: Float64Array;
}

/** Feet leave the floor by up to this share of the body's size in a run, or on uneven ground. */
const BOUNCE = 0.12;
/** A height is averaged over this many steps to either side. */
const HEIGHT_REACH = 2;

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
 * The height of the body's lowest joint: it rises in a jump and on stairs, but does not bounce with
 * a run or sink with a crouch. It is level or climbs evenly wherever that will do.
 */
export function findHeight({ clearance, size }: BodyTrace): Float64Array {
  const isBounce = (metres: number): boolean => Math.abs(metres) <= BOUNCE * size;
  const last = clearance.length - 1;
  const start = isBounce(clearance[0]) ? 0 : clearance[0];
  const climb = clearance[last] - clearance[0];
  const end = isBounce(climb) ? start : start + climb;
  const line = lineThroughEnds(clearance.map((_, i) => (i === 0 ? start : end)));
  if (clearance.every((metres, i) => isBounce(metres - line[i]))) return line;
  return withEndsOf(line, averaged(clearance, Math.min(HEIGHT_REACH, last)));
}

/** `values`, tilted and shifted so that their ends are those of `other`. */
function withEndsOf(other: Float64Array, values: Float64Array): Float64Array {
  const gaps = lineThroughEnds(other.map((value, i) => value - values[i]));
  return values.map((value, i) => value + gaps[i]);
}
