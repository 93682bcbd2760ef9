import type { BoundClip, Ground } from '../rig/bound-clip';
import { lerp } from '../rig/math';
import { sampleGround } from '../rig/sample';
import { type ClipPart, wholeOf } from './ends';
import { type Facing, facingOf, LEAST_TRAVEL, meanOf } from './facing';
import type { PlannedStrip } from './plan';
import { bodyMetres, type Travel, travelAt, travelOf } from './sway';
import { shownPart } from './timing';

/** A winding take is a walk if this share of its travel keeps one direction from its body. */
const ONWARD = 0.7;
/** A loop's travel adds up, so it counts from this share of `LEAST_TRAVEL`. */
const IN_A_LOOP = 0.2;
/** A walk's sway is narrowed to this on either side, so that its root keeps to the path. */
const MOST_SWAY_METRES = 0.015;
/** Its speed is averaged over this long on either side. */
const SPEED_SECONDS = 0.3;

const spot = new Float64Array(4);

/** Where a clip's root is at one time, seen from its course. */
export interface CoursePoint {
  /** The way that the course points there, in radians about Y. */
  heading: number;
  /** Metres along it, without the surge of each step. */
  metres: number;
  /** How far the root is ahead of that, and to the left. */
  surge: number;
  sway: number;
  y: number;
}

const known = new WeakMap<Ground, Map<string, Course>>();

export function courseOf(strip: PlannedStrip, ground: Ground): Course {
  const part = shownPart(strip);
  const courses = known.get(ground) ?? new Map<string, Course>();
  const key = `${part.from} ${part.to} ${strip.reverse} ${strip.loops}`;
  const course = courses.get(key) ?? findCourse(strip, ground, part);
  known.set(ground, courses.set(key, course));
  return course;
}

/**
 * The part of a clip that a strip plays, straightened: which way it goes at each time, and how far
 * it has gone. A walk's own turns are taken out. A dance or a turn on the spot keeps them.
 */
export class Course {
  private readonly distances: Float64Array;
  private swayMiddle = 0;
  private swayScale = 1;

  /** `headings` are at the times of `travel`. */
  constructor(
    private readonly clip: BoundClip,
    private readonly ground: Ground,
    private readonly travel: Travel,
    private readonly headings: Float64Array,
  ) {
    this.distances = distancesAlong(travel, headings);
  }

  at(out: CoursePoint, time: number): CoursePoint {
    const { travel } = this;
    sampleGround(spot, this.clip, this.ground, time);
    const dx = spot[0] - travelAt(travel, travel.x, time);
    const dz = spot[2] - travelAt(travel, travel.z, time);
    out.heading = travelAt(travel, this.headings, time);
    const sin = Math.sin(out.heading);
    const cos = Math.cos(out.heading);
    out.metres = this.metresAt(time);
    out.surge = dx * sin + dz * cos;
    out.sway = (dx * cos - dz * sin - this.swayMiddle) * this.swayScale;
    out.y = spot[1];
    return out;
  }

  metresAt(time: number): number {
    return travelAt(this.travel, this.distances, time);
  }

  /** Metres for each second of the clip. */
  speedAt(time: number): number {
    const from = Math.max(this.travel.from, Math.min(time, this.travel.to) - SPEED_SECONDS);
    const to = Math.min(this.travel.to, Math.max(time, this.travel.from) + SPEED_SECONDS);
    return to > from ? Math.abs(this.metresAt(to) - this.metresAt(from)) / (to - from) : 0;
  }

  /** Centres the sway on the course, and narrows it to `MOST_SWAY_METRES`. */
  narrowed(): this {
    const sways = timesOf(this.travel).map((time) => this.at(createCoursePoint(), time).sway);
    const middle = meanOf(sways);
    const widest = sways.reduce((most, sway) => Math.max(most, Math.abs(sway - middle)), 0);
    this.swayMiddle = middle;
    this.swayScale = Math.min(1, MOST_SWAY_METRES / widest);
    return this;
  }
}

export function createCoursePoint(): CoursePoint {
  return { heading: 0, metres: 0, surge: 0, sway: 0, y: 0 };
}

function findCourse(strip: PlannedStrip, ground: Ground, part: ClipPart): Course {
  const { clip, loops, reverse } = strip;
  const facing = facingOf(strip, ground);
  const least = LEAST_TRAVEL * bodyMetres(ground.spot[1]) * (loops ? IN_A_LOOP : 1);
  const backwards = reverse ? Math.PI : 0;
  const straight = (travel: Travel, heading = chordOf(travel).heading + backwards): Course =>
    new Course(clip, ground, travel, new Float64Array(travel.x.length).fill(heading));

  // A piece of a straight walk, however short, goes the way that all of it does.
  const whole = wholeOf(clip);
  if (facing.steady !== undefined && !loops) {
    const all = travelOf(
      clip,
      ground,
      Math.min(whole.from, part.from),
      Math.max(whole.to, part.to),
    );
    if (chordOf(all).metres > least) return straight(all).narrowed();
  }
  const travel = travelOf(clip, ground, part.from, part.to);
  const { metres } = chordOf(travel);
  if (metres > least && lengthOf(travel) < 1.001 * metres) return straight(travel).narrowed();

  const headings = headingsOfWalk(travel, facing, least)?.map((heading) => heading + backwards);
  if (headings) return new Course(clip, ground, travel, headings).narrowed();
  const line = { ...travel, x: between(travel.x), z: between(travel.z) };
  return metres > least ? straight(line) : straight(line, facing.at(reverse ? part.to : part.from));
}

/** The way that a winding walk goes, which keeps one angle to its facing. Undefined if it does not. */
function headingsOfWalk(travel: Travel, facing: Facing, least: number): Float64Array | undefined {
  const facings = Float64Array.from(timesOf(travel), (time) => facing.at(time));
  const turned = (angle: number): Float64Array => facings.map((heading) => heading + angle);
  const [ahead, left] = [0, Math.PI / 2].map(
    (angle) => distancesAlong(travel, turned(angle))[facings.length - 1],
  );
  const isWalk = Math.hypot(ahead, left) > Math.max(least, ONWARD * lengthOf(travel));
  return isWalk ? turned(Math.atan2(left, ahead)) : undefined;
}

function distancesAlong({ x, z }: Travel, headings: Float64Array): Float64Array {
  const distances = new Float64Array(x.length);
  for (let i = 1; i < x.length; i++) {
    const heading = (headings[i - 1] + headings[i]) / 2;
    const step = (x[i] - x[i - 1]) * Math.sin(heading) + (z[i] - z[i - 1]) * Math.cos(heading);
    distances[i] = distances[i - 1] + step;
  }
  return distances;
}

function timesOf({ from, to, x }: Travel): number[] {
  return Array.from(x, (_, i) => lerp(from, to, i / (x.length - 1)));
}

function between(axis: Float64Array): Float64Array {
  const last = axis.length - 1;
  return axis.map((_, i) => lerp(axis[0], axis[last], i / last));
}

function lengthOf({ x, z }: Travel): number {
  return x.reduce((sum, _, i) => sum + (i && Math.hypot(x[i] - x[i - 1], z[i] - z[i - 1])), 0);
}

function chordOf({ x, z }: Travel): { metres: number; heading: number } {
  const [dx, dz] = [x, z].map((axis) => axis[axis.length - 1] - axis[0]);
  return { metres: Math.hypot(dx, dz), heading: Math.atan2(dx, dz) };
}
