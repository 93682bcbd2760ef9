import { distinctTimes } from '../base/time';
import type { Course } from './course';
import { isCue } from './cue';
import type { PlannedStrip } from './plan';
import { Schedule } from './schedule';
import { changesOf, type RootLayer, Shares } from './shares';

/** Where a character stands from time 0, in metres from its root's rest spot. */
export interface Start {
  x: number;
  z: number;
  /** When a strip first has any weight on the root. Infinity if none ever does. */
  time: number;
}

/**
 * Stands the character where its first strips will find it, so that a fade, a late start or rising
 * weight keys do not carry it there. Cues do not count, because live play cannot see them coming.
 */
export function findStart(
  layers: readonly RootLayer[],
  drivers: ReadonlyMap<PlannedStrip, Course>,
): Start {
  const written = layers.map(withoutCues);
  const weights = new Shares(written, drivers);
  const changes = distinctTimes([0, ...written.flatMap(changesOf)]);
  for (const [i, time] of changes.entries()) {
    const { owners, shares, count } = weights.weigh(
      time,
      (time + (changes[i + 1] ?? time + 1)) / 2,
    );
    const lowest = owners.find((_, n) => n < count && shares[n] > 0);
    if (!lowest) continue;

    // The weight that is left is the rest pose's, which waits where the strip that replaces it
    // begins. Under a strip whose weight never rises, it is mixed in from its own spot.
    const isFixed = time === 0 && hasFixedWeight(written, lowest.strip);
    const rest = isFixed ? [0, 0] : spotOf(lowest, time);
    return { ...mixSpots(weights.weigh(time, time), rest, time), time };
  }
  return { x: 0, z: 0, time: Infinity };
}

/** Leaves out `authored` and `offset` strips, which the path mixes over the result. */
function mixSpots(
  { owners, shares, count }: Shares,
  rest: number[],
  time: number,
): Pick<Start, 'x' | 'z'> {
  let [x, z, loose] = [0, 0, 1];
  for (const [n, course] of owners.slice(0, count).entries()) {
    if (course?.isAbsolute) loose -= shares[n];
    if (!course || course.isAbsolute) continue;
    const spot = spotOf(course, time);
    x += shares[n] * (spot[0] - rest[0]);
    z += shares[n] * (spot[1] - rest[1]);
  }
  const scale = loose > 0 ? 1 / loose : 0;
  return { x: rest[0] + scale * x, z: rest[1] + scale * z };
}

/** The x and z at which a strip takes the character over, if it does so at `time`. */
function spotOf(course: Course, time: number): number[] {
  if (!course.isAbsolute) return [course.origin[0], course.origin[2]];
  if (course.strip.matchHeading) course.turnTo(0);
  const { x, z } = course.at(time);
  return [x, z];
}

function withoutCues(each: RootLayer): RootLayer {
  if (!each.layer.strips.some(isCue)) return each;
  const strips = each.layer.strips.filter((strip) => !isCue(strip));
  return { ...each, layer: { ...each.layer, strips }, schedule: new Schedule(strips) };
}

function hasFixedWeight(layers: readonly RootLayer[], strip: PlannedStrip): boolean {
  const isKeyed = layers.some(
    ({ layer }) => typeof layer.weight !== 'number' && layer.strips.includes(strip),
  );
  return strip.fadeIn === 0 && !isKeyed;
}
