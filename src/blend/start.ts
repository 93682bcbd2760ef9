import { distinctTimes } from '../base/time';
import { isCue } from './cue';
import type { PlannedStrip } from './plan';
import { Schedule, type ScheduledLayer } from './schedule';
import type { StripPath } from './strip-path';
import { changesOf, StripWeights, type WeightedStrip } from './weights';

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
  root: number,
  layers: readonly ScheduledLayer[],
  drivers: ReadonlyMap<PlannedStrip, StripPath>,
): Start {
  const written = layers.map(withoutCues);
  const weights = new StripWeights(written, (strip) => drivers.has(strip));
  const changes = distinctTimes([0, ...written.flatMap(changesOf)]);
  for (const [i, time] of changes.entries()) {
    const [first] = weights.at((time + (changes[i + 1] ?? time + 1)) / 2, root, time);
    const lowest = first && drivers.get(first.strip);
    if (!lowest) continue;

    // The weight that is left is the rest pose's, which waits where the strip that replaces it
    // begins. Under a strip whose weight never rises, it is mixed in from its own spot.
    const isFixed = time === 0 && hasFixedWeight(written, lowest.strip);
    const rest = isFixed ? [0, 0] : spotOf(lowest, time);
    return { ...mixSpots(weights.at(time, root, time), drivers, rest, time), time };
  }
  return { x: 0, z: 0, time: Infinity };
}

/** Leaves out `authored` and `offset` strips, which the path mixes over the result. */
function mixSpots(
  weighted: readonly WeightedStrip[],
  drivers: ReadonlyMap<PlannedStrip, StripPath>,
  rest: number[],
  time: number,
): Pick<Start, 'x' | 'z'> {
  let [x, z, loose] = [0, 0, 1];
  for (const { strip, weight } of weighted) {
    const stripPath = drivers.get(strip);
    if (stripPath?.isAbsolute) loose -= weight;
    if (!stripPath || stripPath.isAbsolute) continue;
    const spot = spotOf(stripPath, time);
    x += weight * (spot[0] - rest[0]);
    z += weight * (spot[1] - rest[1]);
  }
  const scale = loose > 0 ? 1 / loose : 0;
  return { x: rest[0] + scale * x, z: rest[1] + scale * z };
}

/** The x and z at which a strip takes the character over, if it does so at `time`. */
function spotOf(stripPath: StripPath, time: number): number[] {
  if (!stripPath.isAbsolute) return [stripPath.origin[0], stripPath.origin[2]];
  if (stripPath.strip.matchHeading) stripPath.turnTo(0);
  const { x, z } = stripPath.at(time);
  return [x, z];
}

function withoutCues(each: ScheduledLayer): ScheduledLayer {
  if (!each.layer.strips.some(isCue)) return each;
  const strips = each.layer.strips.filter((strip) => !isCue(strip));
  return { layer: { ...each.layer, strips }, schedule: new Schedule(strips) };
}

function hasFixedWeight(layers: readonly ScheduledLayer[], strip: PlannedStrip): boolean {
  const isKeyed = layers.some(
    ({ layer }) => typeof layer.weight !== 'number' && layer.strips.includes(strip),
  );
  return strip.fadeIn === 0 && !isKeyed;
}
