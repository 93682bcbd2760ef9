import type { BoundClip, Ground } from '../rig/bound-clip';
import { DEGREE, lerp } from '../rig/math';
import { sampleGround } from '../rig/sample';
import { type ClipPart, wholeOf } from './ends';
import { facingOf, LEAST_TRAVEL } from './facing';
import type { PlannedStrip } from './plan';
import {
  bodyMetres,
  lineThroughEnds,
  rootPathOf,
  type Travel,
  travelAt,
  travelOf,
  withoutSway,
} from './sway';
import { shownPart } from './timing';

/** A winding take is a walk if this share of its travel keeps one direction from its body. */
const ONWARD = 0.7;
/** A walk whose facing keeps within this is straight. */
const STRAIGHT = 15 * DEGREE;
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
  /** The root's path once it is straightened, and that without its sway. */
  private readonly straight: Travel;
  private readonly travel: Travel;
  private readonly swayMiddle: number = 0;
  private readonly swayScale: number = 1;

  /** `headings` are at the times of the root's `path`. Only a walk is held close to its course. */
  constructor(
    private readonly clip: BoundClip,
    private readonly ground: Ground,
    private readonly path: Travel,
    private readonly headings: Float64Array,
    isWalk: boolean,
  ) {
    const straight = straightened(path, headings);
    this.straight = straight;
    this.travel = isWalk
      ? withoutSway(straight, ground.spot[1])
      : { ...straight, x: lineThroughEnds(straight.x), z: lineThroughEnds(straight.z) };
    if (!isWalk) return;
    const sways = straight.x.map((x, i) => x - this.travel.x[i]);
    const [least, most] = rangeOf(sways);
    this.swayMiddle = (least + most) / 2;
    this.swayScale = Math.min(1, (2 * MOST_SWAY_METRES) / (most - least));
  }

  at(out: CoursePoint, time: number): CoursePoint {
    const { path, straight, travel } = this;
    sampleGround(spot, this.clip, this.ground, time);
    // Between its samples, the root may be a little off `path`.
    const dx = spot[0] - travelAt(path, path.x, time);
    const dz = spot[2] - travelAt(path, path.z, time);
    out.heading = travelAt(path, this.headings, time);
    const sin = Math.sin(out.heading);
    const cos = Math.cos(out.heading);
    const left = travelAt(straight, straight.x, time) + dx * cos - dz * sin;
    out.metres = this.metresAt(time);
    out.surge = travelAt(straight, straight.z, time) + dx * sin + dz * cos - out.metres;
    out.sway = (left - travelAt(travel, travel.x, time) - this.swayMiddle) * this.swayScale;
    out.y = spot[1];
    return out;
  }

  metresAt(time: number): number {
    return travelAt(this.travel, this.travel.z, time);
  }

  /** Metres for each second of the clip. */
  speedAt(time: number): number {
    const from = Math.max(this.travel.from, Math.min(time, this.travel.to) - SPEED_SECONDS);
    const to = Math.min(this.travel.to, Math.max(time, this.travel.from) + SPEED_SECONDS);
    return to > from ? Math.abs(this.metresAt(to) - this.metresAt(from)) / (to - from) : 0;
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
  const along = (path: Travel, heading: number, isWalk: boolean): Course =>
    new Course(clip, ground, path, new Float64Array(path.x.length).fill(heading), isWalk);

  // A piece of a straight walk, however short, goes the way that all of it does.
  if (facing.steady !== undefined && !loops) {
    const { from, to } = wholeOf(clip);
    const all = rootPathOf(clip, ground, Math.min(from, part.from), Math.max(to, part.to));
    const chord = chordOf(all);
    if (chord.metres > least) return along(all, chord.heading + backwards, true);
  }
  const path = rootPathOf(clip, ground, part.from, part.to);
  const chord = chordOf(path);
  const last = path.x.length - 1;
  const facings = path.x.map((_, i) => facing.at(lerp(part.from, part.to, i / last)));
  const onward = chordOf(straightened(path, facings));
  const walked = lengthOf(travelOf(clip, ground, part.from, part.to));
  if (onward.metres <= Math.max(least, ONWARD * walked)) {
    const heading = chord.metres > least ? chord.heading + backwards : facings[reverse ? last : 0];
    return along(path, heading, false);
  }
  const [low, high] = rangeOf(facings);
  if (high - low < STRAIGHT) return along(path, chord.heading + backwards, true);
  const headings = facings.map((heading) => heading + onward.heading + backwards);
  return new Course(clip, ground, path, headings, true);
}

/** A path as it would be with each of its steps turned from that step's heading to +Z. */
function straightened(path: Travel, headings: Float64Array): Travel {
  const [x, z] = [new Float64Array(headings.length), new Float64Array(headings.length)];
  for (let i = 1; i < headings.length; i++) {
    const heading = (headings[i - 1] + headings[i]) / 2;
    const [dx, dz] = [path.x[i] - path.x[i - 1], path.z[i] - path.z[i - 1]];
    x[i] = x[i - 1] + dx * Math.cos(heading) - dz * Math.sin(heading);
    z[i] = z[i - 1] + dx * Math.sin(heading) + dz * Math.cos(heading);
  }
  return { ...path, x, z };
}

function rangeOf(values: Float64Array): [least: number, most: number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

function lengthOf({ x, z }: Travel): number {
  return x.reduce((sum, _, i) => sum + (i && Math.hypot(x[i] - x[i - 1], z[i] - z[i - 1])), 0);
}

function chordOf({ x, z }: Travel): { metres: number; heading: number } {
  const [dx, dz] = [x, z].map((axis) => axis[axis.length - 1] - axis[0]);
  return { metres: Math.hypot(dx, dz), heading: Math.atan2(dx, dz) };
}
