import { distinctTimes, EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import type { Course } from './course';
import { isCue } from './cue';
import { createKnot, KNOT_RATE, type Knot, Knots } from './knots';
import type { PlannedStrip } from './plan';
import { changesOf, type RootLayer, Shares } from './shares';
import { findStart, type Start } from './start';

/** Shares that differ by less than this differ only by rounding. */
const TINY = 1e-9;

/**
 * A character's one path over the ground, in metres from its root's rest spot.
 *
 * Velocities are blended and summed. `authored` and `offset` strips pull the result to their own
 * position by their share, and when they let go the character goes on from where it stands.
 * The sum is kept at knots that are laid in time order, as far as has been asked for: one wherever
 * something changes, and a fine grid through ramps. So it does not depend on the order of asking.
 */
export class GroundPath {
  /** Filled by `at`. `turn` is how far `matchHeading` has turned the character. */
  x = 0;
  z = 0;
  turn = 0;

  private readonly shares: Shares;
  private readonly changes: Float64Array;
  private readonly start: Start;
  /** The path as each change left it. */
  private readonly marks: { knot: Knot; heading: number }[] = [];
  private readonly knots = new Knots();
  private readonly passed = createKnot();
  private readonly now = createKnot();
  /** The stretch after the latest change, if shares vary over it, and its next step on the grid. */
  private ramp?: { from: number; to: number; step: number };
  private laidChanges = 0;
  private startedCourses = 0;
  private heading = 0;

  /**
   * `courses` are in order of start. `drivers` are those that place the root, and `before` gives
   * for each of them the one before it on its layer.
   */
  constructor(
    layers: readonly RootLayer[],
    private readonly courses: readonly Course[],
    drivers: ReadonlyMap<PlannedStrip, Course>,
    private readonly before: ReadonlyMap<Course, Course>,
  ) {
    const driving = layers.filter(({ layer }) => layer.strips.some((strip) => drivers.has(strip)));
    this.shares = new Shares(driving, drivers);
    this.start = findStart(driving, drivers);
    this.changes = distinctTimes([0, ...driving.flatMap(changesOf)]);
  }

  /** Also places every strip that has started by `time`. */
  at(time: number): this {
    const { changes } = this;
    while (
      this.laidChanges < changes.length &&
      changes[this.laidChanges] <= Math.max(0, time) + EPSILON_SECONDS
    ) {
      this.layChange(this.laidChanges++);
    }
    const nextChange = changes.at(this.laidChanges) ?? Infinity;
    this.placeBystanders(Math.min(time + EPSILON_SECONDS, nextChange - EPSILON_SECONDS));
    this.visit(time);
    return this;
  }

  /** Takes all that came before `time` from another path. See `Blender.resume`. */
  resume(earlier: GroundPath, time: number): void {
    const past = time - EPSILON_SECONDS;
    const mark = earlier.at(time).marks.findLast(({ knot }) => knot.time < past);
    if (!mark) return;
    const placed = new Map(earlier.courses.map((course) => [course.strip.source, course]));
    while (this.courses[this.startedCourses]?.strip.start < past) {
      const course = this.courses[this.startedCourses++];
      const { startTurn, shift } = placed.get(course.strip.source) ?? course;
      course.startTurn = startTurn;
      if (course.strip.root === 'offset') course.shift.set(shift);
    }
    this.heading = mark.heading;
    this.laidChanges = indexAtOrBefore(this.changes, mark.knot.time + EPSILON_SECONDS) + 1;
    this.layOnFrom(mark.knot);
  }

  /** Reads the path at a time up to which its changes are laid. */
  private visit(time: number, remember = false): void {
    this.layRamp(time);
    const knot = this.knots.at(this.passed, time);
    this.advance(this.now, knot, Math.max(time, knot.time));
    this.observe(this.now, knot.time, remember);
  }

  /** Places the strips that start between changes. They do not move the root, and leave no mark. */
  private placeBystanders(until: number): void {
    const { heading } = this;
    while (this.courses[this.startedCourses]?.strip.start < until) {
      const course = this.courses[this.startedCourses++];
      this.visit(course.strip.start, true);
      this.place(course);
      this.heading = heading;
    }
  }

  /** Lays the knots up to a change, and the one at it. */
  private layChange(index: number): void {
    const time = this.changes[index];
    this.placeBystanders(time - EPSILON_SECONDS);
    this.layRamp(time);
    const last = this.knots.count > 0 && this.knots.last(this.passed);
    const arrived = createKnot();
    if (last) this.observe(this.advance(arrived, last, time), last.time, true);
    else {
      this.x = arrived.x = arrived.freeX = this.start.x;
      this.z = arrived.z = arrived.freeZ = this.start.z;
    }
    while (this.courses[this.startedCourses]?.strip.start <= time + EPSILON_SECONDS) {
      this.place(this.courses[this.startedCourses++]);
    }
    this.layOnFrom(this.advance(createKnot(), arrived, time));
  }

  /** Begins the stretch that follows the knot at the latest change. */
  private layOnFrom(first: Knot): void {
    this.knots.begin(first);
    this.marks.push({ knot: first, heading: this.heading });
    const { time } = first;
    const to = this.changes.at(this.laidChanges);
    this.ramp =
      to === undefined || this.isSteady(time, to) ? undefined : { from: time, to, step: 1 };
  }

  /** Lays the grid only as far as `time`, because a fade can be of any length. */
  private layRamp(time: number): void {
    const { ramp, knots } = this;
    if (!ramp) return;
    const until = Math.min(time + 2 * EPSILON_SECONDS, ramp.to - 2 * EPSILON_SECONDS);
    for (; ramp.from + ramp.step / KNOT_RATE < until; ramp.step++) {
      const next = ramp.from + ramp.step / KNOT_RATE;
      knots.add(this.advance(createKnot(), knots.last(this.passed), next));
    }
  }

  private isSteady(from: number, to: number): boolean {
    const [a, b, c] = [from, (from + to) / 2, to].map((time) => {
      const { shares, count } = this.shares.weigh(from, time);
      return shares.slice(0, count);
    });
    return a.every((share, i) => share === b[i] && share === c[i]);
  }

  /** Settles a strip's turn and offset as it starts, from where the path has just arrived. */
  private place(course: Course): void {
    const { strip, first, shift } = course;
    if (strip.matchHeading) course.turnTo(this.heading);
    if (strip.root !== 'offset') return;
    const previous = this.before.get(course);
    const isFirst = !isCue(strip) && strip.start <= this.start.time + EPSILON_SECONDS;
    if (!previous && isFirst) return;
    const placed = previous?.at(strip.start);
    const isHeld = previous?.isAbsolute && stillShows(previous.strip, strip.start);
    const { x, z } = placed && isHeld ? placed : this;
    shift[0] = x - first[0];
    shift[1] = placed ? placed.y - first[1] : 0;
    shift[2] = z - first[2];
  }

  /** Moves on from a knot to `time`, with no change in between. */
  private advance(out: Knot, from: Knot, time: number): Knot {
    // The ground covered, by the shares at mid-step. What absolute strips cover is `held`.
    const { shares, owners: courses, count } = this.shares.weigh(from.time, (from.time + time) / 2);
    let freeX = 0;
    let freeZ = 0;
    let heldX = 0;
    let heldZ = 0;
    let held = 0;
    for (let i = 0; i < count; i++) {
      const course = courses[i];
      if (!course || shares[i] === 0) continue;
      const { travelX, travelZ } = course.at(from.time);
      const later = course.at(time);
      const dx = shares[i] * (later.travelX - travelX);
      const dz = shares[i] * (later.travelZ - travelZ);
      if (course.isAbsolute) {
        heldX += dx;
        heldZ += dz;
        held += shares[i];
      } else {
        freeX += dx;
        freeZ += dz;
      }
    }

    // Where absolute strips pull the root, by the shares at the end. This refills `shares`.
    this.shares.weigh(from.time, time);
    let pullX = 0;
    let pullZ = 0;
    let absolute = 0;
    for (let i = 0; i < count; i++) {
      const course = courses[i];
      if (!course?.isAbsolute || shares[i] === 0) continue;
      const { x, z } = course.at(time);
      pullX += shares[i] * x;
      pullZ += shares[i] * z;
      absolute += shares[i];
    }

    const loose = 1 - absolute;
    if (absolute < from.absolute - TINY) {
      // They are letting go. Only velocity counts, or the root would slide back to the free path.
      out.x = from.x + freeX + heldX;
      out.z = from.z + freeZ + heldZ;
      out.freeX = (out.x - pullX) / loose;
      out.freeZ = (out.z - pullZ) / loose;
    } else {
      // The free path moves as its own strips would by themselves, and the pull is mixed over it.
      const unheld = held < 1 - TINY ? 1 / (1 - held) : 0;
      out.freeX = from.freeX + freeX * unheld;
      out.freeZ = from.freeZ + freeZ * unheld;
      out.x = loose * out.freeX + pullX;
      out.z = loose * out.freeZ + pullZ;
    }
    out.time = time;
    out.absolute = absolute;
    return out;
  }

  /** Adds sway to a knot, and reads off which way the character faces. */
  private observe({ time, x, z }: Knot, since: number, remember = false): void {
    const { shares, owners: courses, count } = this.shares.weigh(since, time);
    this.x = x;
    this.z = z;
    let turnSin = 0;
    let turnCos = 0;
    let headingSin = 0;
    let headingCos = 0;
    for (let i = 0; i < count; i++) {
      const course = courses[i];
      if (!course || shares[i] === 0) continue;
      const { swayX, swayZ, steadyTurn } = course.at(time);
      this.x += shares[i] * swayX;
      this.z += shares[i] * swayZ;
      turnSin += shares[i] * Math.sin(steadyTurn);
      turnCos += shares[i] * Math.cos(steadyTurn);
      if (!remember) continue;
      const heading = course.headingAt(time);
      headingSin += shares[i] * Math.sin(heading);
      headingCos += shares[i] * Math.cos(heading);
    }
    this.turn = Math.atan2(turnSin, turnCos);
    if (headingSin !== 0 || headingCos !== 0) this.heading = Math.atan2(headingSin, headingCos);
  }
}

/** Whether a strip has weight right up to `time`. After that, the root may have left its position. */
function stillShows({ end, cueEnd = end, fadeOut }: PlannedStrip, time: number): boolean {
  return Math.min(end, cueEnd) > time + (fadeOut > 0 ? EPSILON_SECONDS : -EPSILON_SECONDS);
}
