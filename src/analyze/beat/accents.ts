import { contactsOf } from '../../bind/feet/contacts';
import type { BoundClip } from '../../rig/bound-clip';
import type { Interval } from '../../rig/contacts';
import type { Rig } from '../../rig/rig';
import { FeatureReader, meanSquare } from '../join/features';

const RATE = 60;
/** A foot that has been up for less than this has not taken a step. */
const SHORTEST_SWING_SECONDS = 0.1;
/** Accents closer than this are one, as when both feet land from a jump. */
const CLOSEST_SECONDS = 0.15;
/** A stop of the limbs counts only this far from any step. */
const FROM_STEP_SECONDS = 0.6;
/** In a stop, the limbs fall to this share of the speed that they had within this long before. */
const STOP = { share: 0.6, seconds: 0.3 };
/** In leg lengths a second. Slower motion, such as breathing, has no accents. */
const LEAST_SPEED = 0.15;

/** The part of a clip that plays, and how. */
export interface PlayedRange {
  from: number;
  to: number;
  reverse: boolean;
  /** Whether its end runs on into its start. */
  isCycle: boolean;
}

/**
 * The moments of a motion that belong on a beat, in seconds of the clip played since the range began:
 * each landing of a foot, and away from those, each point at which the limbs come to a stop.
 */
export function findAccents(rig: Rig, clip: BoundClip, range: PlayedRange): number[] {
  const steps = spaced(landings(rig, clip, range), range);
  const isClear = (time: number): boolean =>
    steps.every((step) => apart(step, time, range) > FROM_STEP_SECONDS);
  return spaced([...steps, ...stops(rig, clip, range).filter(isClear)], range);
}

function landings(
  rig: Rig,
  clip: BoundClip,
  { from, to, reverse, isCycle }: PlayedRange,
): number[] {
  const length = to - from;
  const asPlayed = ({ start, end }: Interval): Interval =>
    reverse ? { start: to - end, end: to - start } : { start: start - from, end: end - from };
  return (contactsOf(rig, clip)?.feet ?? []).flatMap(({ steps }) => {
    const downs = steps
      .map(asPlayed)
      .filter(({ start, end }) => end > 0 && start < length)
      .sort((a, b) => a.start - b.start);
    const liftedAt = (i: number): number =>
      i > 0 ? downs[i - 1].end : isCycle ? Math.min(downs[downs.length - 1].end - length, 0) : 0;
    return downs
      .map(({ start }) => Math.max(0, start))
      .filter((start, i) => start - liftedAt(i) >= SHORTEST_SWING_SECONDS);
  });
}

function stops(rig: Rig, clip: BoundClip, { from, to, reverse, isCycle }: PlayedRange): number[] {
  const reader = new FeatureReader(rig, clip);
  const count = Math.round((to - from) * RATE);
  const step = (to - from) / count;
  const poses = Array.from({ length: count }, (_, i) =>
    reader.featuresAt(reverse ? to - i * step : from + i * step),
  );
  const at = (i: number): number =>
    isCycle ? ((i % count) + count) % count : Math.max(0, Math.min(count - 1, i));
  // Over four steps, which evens out keys at 30 a second.
  const speeds = poses.map(
    (_, i) => Math.sqrt(meanSquare(poses[at(i + 2)], poses[at(i - 2)])) / (4 * step),
  );
  const around = (i: number, first: number, last: number): number[] =>
    Array.from({ length: last - first + 1 }, (_, n) => speeds[at(i + first + n)]);
  const near = Math.round((CLOSEST_SECONDS * RATE) / 2);
  return speeds.flatMap((speed, i) => {
    const fastest = Math.max(...around(i, -STOP.seconds * RATE, 0));
    const isLowest =
      speed < Math.min(...around(i, -near, -1)) && speed <= Math.min(...around(i, 1, near));
    const isInside = isCycle || i < count - near;
    return isInside && isLowest && fastest > LEAST_SPEED && speed < STOP.share * fastest
      ? i * step
      : [];
  });
}

function apart(a: number, b: number, { from, to, isCycle }: PlayedRange): number {
  const seconds = Math.abs(a - b);
  return isCycle ? Math.min(seconds, to - from - seconds) : seconds;
}

function spaced(times: number[], range: PlayedRange): number[] {
  const kept: number[] = [];
  for (const time of times.sort((a, b) => a - b)) {
    const neighbours = [...kept.slice(0, 1), ...kept.slice(-1)];
    if (neighbours.every((other) => apart(other, time, range) >= CLOSEST_SECONDS)) kept.push(time);
  }
  return kept;
}
