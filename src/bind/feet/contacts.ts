import type { BoundClip } from '../../rig/bound-clip';
import {
  type Contacts,
  type Feet,
  type FootContacts,
  type Interval,
  intervalAt,
  mergedIntervals,
  type Velocity,
} from '../../rig/contacts';
import { BALL, FOOT_PARTS, type FootPart, HEEL } from '../../rig/legs';
import type { Rig } from '../../rig/rig';
import { findSlip } from './in-place';
import { legsOf } from './legs';
import { partsWithin } from './marked';
import { findPivots } from './pivots';
import { groundVelocity, type Trace, traceFeet, velocityAlong } from './trace';

/** A part is down when it is this near the floor, by part, and this slow. All in leg lengths. */
const HEIGHT = [0.025, 0.04];
const SPEED = 0.3;
/** A runner's foot never quite stops, so this share of the body's speed is allowed on top. */
const SPEED_SHARE = 0.25;
/** Until the ball is this low the ankle may be rolling over the heel, and gets this share of the limit. */
const FLAT = 0.02;
const ROLLING = 0.3;

/** An ankle that moves no faster than this, in leg lengths a second, stays down for up to this long. */
const CREEP = 0.3;
const CREEP_SECONDS = 0.1;
/** Such an ankle is down even at this height, where another skeleton's foot may leave it. */
const HOVER = 0.045;

/** The floor of a capture is seldom level. It is looked for this near in time, and up to this high. */
const FLOOR_SECONDS = 0.6;
const HIGHEST_FLOOR = 0.12;
/** Feet that dip this far into the floor do not show it to be any lower. */
const DIP = 0.03;
/** One foot's floor may be this much above the other's. Any more, and it is being held in the air. */
const LOPSIDED = 0.04;

const SHORTEST_SECONDS = 0.045;
const SHORTEST_LIFT_SECONDS = 0.075;

const known = new WeakMap<BoundClip, Contacts | undefined>();

/**
 * When a clip has each foot on the ground, on the rig that it is bound to. Undefined if the rig has
 * no feet or the clip does not turn the legs. A foot that has the user's marks goes by them.
 * Worked out on first use, and then remembered.
 */
export function contactsOf(rig: Rig, clip: BoundClip): Contacts | undefined {
  if (!known.has(clip)) known.set(clip, findContacts(rig, clip));
  return known.get(clip);
}

/** Undefined if the rig has no legs. */
export function feetOf(rig: Rig): Feet | undefined {
  const legs = legsOf(rig);
  return legs && { legs, contactsOf: (clip) => contactsOf(rig, clip) };
}

/** Takes over what `contactsOf` found for the same clip on another thread. */
export function rememberContacts(clip: BoundClip, contacts: Contacts | undefined): void {
  known.set(clip, contacts);
}

function findContacts(rig: Rig, clip: BoundClip): Contacts | undefined {
  const legs = legsOf(rig);
  const { targets } = clip.channels.rotation;
  if (!legs?.both.some(({ hip, knee }) => targets.includes(hip) || targets.includes(knee))) {
    return undefined;
  }
  const trace = traceFeet(rig, legs, clip);
  const slip = findSlip(trace, legs.metres);
  const speeds = relativeSpeeds(trace, slip ?? [0, 0], legs.metres);
  const floors = floorsOf(trace, speeds, legs.metres);
  const [left, right] = legs.both.map(({ side }, foot): FootContacts => {
    const isLow = (part: FootPart, i: number, limit = HEIGHT[part]): boolean =>
      trace.points[foot][part][3 * i + 1] <= floors[foot][i] + limit * legs.metres;
    const creeps = (i: number): boolean =>
      speedAt(trace, trace.points[foot][HEEL], i, slip) <= CREEP * legs.metres;
    const heel = speeds[foot][HEEL].map(
      (share, i) =>
        (isLow(HEEL, i) && share <= (isLow(BALL, i, FLAT) ? 1 : ROLLING)) ||
        (isLow(HEEL, i, HOVER) && creeps(i)),
    );
    const ball = speeds[foot][BALL].map((share, i) => isLow(BALL, i) && share <= 1);
    const heels = widened(intervalsOf(heel, trace.stepSeconds), creeps, trace);
    const balls = intervalsOf(ball, trace.stepSeconds).map((each) =>
      whileLow(each, trace.fronts[foot], trace.stepSeconds, HEIGHT[HEEL] * legs.metres),
    );
    const parts = withPivots([heels, balls], trace, foot, legs.metres);
    const marks = trace.marks[foot];
    if (!marks) return { side, parts, steps: merged(parts.flat()) };
    return {
      side,
      parts: partsWithin(marks, parts, trace, foot, FLAT * legs.metres),
      steps: marks,
    };
  });
  return { feet: [left, right], ...(slip && { slip }) };
}

/** By foot, part and time: its speed, less any `slip`, as a share of the limit for a contact. */
function relativeSpeeds(trace: Trace, slip: Velocity, legMetres: number): number[][][] {
  const speedOf = (path: Float64Array, i: number): number => {
    const [x, z] = groundVelocity(trace, path, i);
    return Math.hypot(x - slip[0], z - slip[1]);
  };
  const limits = Array.from(
    { length: trace.count },
    (_, i) => SPEED * legMetres + SPEED_SHARE * speedOf(trace.root, i),
  );
  return trace.points.map((parts) =>
    parts.map((path) => limits.map((limit, i) => speedOf(path, i) / limit)),
  );
}

/** By foot and time: the height of the floor, which is the lowest that the foot stands still near then. */
function floorsOf({ points, stepSeconds }: Trace, speeds: number[][][], leg: number): number[][] {
  const reach = Math.round(FLOOR_SECONDS / stepSeconds);
  const lows = points.map((parts, foot) => {
    const height = (part: FootPart, i: number): number =>
      speeds[foot][part][i] <= 1 ? parts[part][3 * i + 1] : Infinity;
    const standing = speeds[foot][HEEL].map((_, i) => Math.min(height(HEEL, i), height(BALL, i)));
    return standing.map((_, i) => {
      let low = Infinity;
      const end = Math.min(i + reach, standing.length);
      for (let k = Math.max(0, i - reach); k < end; k++) low = Math.min(low, standing[k]);
      return low;
    });
  });
  return lows.map((own, foot) =>
    own.map((height, i) => {
      const low = Math.min(height, Math.max(0, lows[1 - foot][i]) + LOPSIDED * leg);
      if (low > HIGHEST_FLOOR * leg) return -Infinity;
      return low < 0 ? Math.min(0, low + DIP * leg) : low;
    }),
  );
}

/** A brief touch is dropped, unless it is at an end of the clip, where it may be part of a longer one. */
function intervalsOf(down: readonly boolean[], stepSeconds: number): Interval[] {
  const last = (down.length - 1) * stepSeconds;
  const touches = down.flatMap((is, i) =>
    is ? [{ start: i * stepSeconds, end: i * stepSeconds }] : [],
  );
  return merged(touches).filter(
    ({ start, end }) => end - start >= SHORTEST_SECONDS || start === 0 || end === last,
  );
}

/** Leaves only one part of a foot down while it pivots. */
function withPivots(
  parts: FootContacts['parts'],
  trace: Trace,
  foot: number,
  legMetres: number,
): FootContacts['parts'] {
  const { stepSeconds } = trace;
  const isDown = (part: FootPart, i: number): boolean =>
    intervalAt(parts[part], i * stepSeconds) !== undefined;
  const pivots = findPivots(trace, foot, (i) => isDown(HEEL, i) || isDown(BALL, i), legMetres);
  if (pivots.every((pivot) => pivot === undefined)) return parts;
  const [heels, balls] = FOOT_PARTS.map((part) =>
    intervalsOf(
      pivots.map((pivot, i) => (pivot === undefined ? isDown(part, i) : pivot === part)),
      stepSeconds,
    ),
  );
  return [heels, balls];
}

/** Trims a contact to the time in which a short sole's `front` is within `metres` of its lowest. */
function whileLow(
  interval: Interval,
  front: Float64Array | undefined,
  stepSeconds: number,
  metres: number,
): Interval {
  if (!front) return interval;
  let [first, last] = [interval.start, interval.end].map((time) => Math.round(time / stepSeconds));
  let lowest = Infinity;
  for (let i = first; i <= last; i++) lowest = Math.min(lowest, front[3 * i + 1]);
  const isHigh = (i: number): boolean => front[3 * i + 1] > Math.max(0, lowest) + metres;
  while (isHigh(first)) first++;
  while (isHigh(last)) last--;
  return { start: first * stepSeconds, end: last * stepSeconds };
}

/** A traced point's speed in all three axes, less any `slip`, with jitter smoothed out. */
function speedAt(trace: Trace, path: Float64Array, i: number, slip: Velocity = [0, 0]): number {
  const [x, y, z] = [0, 1, 2].map((axis) => velocityAlong(trace, path, i, axis, 2));
  return Math.hypot(x - slip[0], y, z - slip[1]);
}

/** Takes in the moments in which a heel settles, and those in which it has barely begun to rise. */
function widened(
  intervals: readonly Interval[],
  creeps: (i: number) => boolean,
  { count, stepSeconds }: Trace,
): Interval[] {
  const edge = (time: number, side: number): number => {
    let i = Math.round(time / stepSeconds);
    for (let left = Math.round(CREEP_SECONDS / stepSeconds); left > 0; left--) {
      if (i + side < 0 || i + side >= count || !creeps(i + side)) break;
      i += side;
    }
    return i * stepSeconds;
  };
  return merged(intervals.map(({ start, end }) => ({ start: edge(start, -1), end: edge(end, 1) })));
}

/** Joins intervals that overlap, or that have too short a lift between them. */
function merged(intervals: readonly Interval[]): Interval[] {
  return mergedIntervals(intervals, SHORTEST_LIFT_SECONDS);
}
