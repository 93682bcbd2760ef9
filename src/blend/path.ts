import { distinctTimes, EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import { isCue } from './cue';
import { createKnot, KNOT_RATE, type Knot, Knots } from './knots';
import type { PlannedStrip } from './plan';
import type { ScheduledLayer } from './schedule';
import { findStart, type Start } from './start';
import type { StripPath } from './strip-path';
import { changesOf, StripWeights, type WeightedStrip } from './weights';

/** Weights that differ by less than this differ only by rounding. */
const TINY = 1e-9;
const NONE: readonly WeightedStrip[] = [];

/**
 * A character's one path over the ground, in metres from its root's rest spot.
 *
 * Velocities are blended and summed. `authored` and `offset` strips pull the result to their own
 * position by their weight, and when they let go the character goes on from where it stands.
 * The sum is kept at knots that are laid in time order, as far as has been asked for: one wherever
 * something changes, and a fine grid through ramps. So it does not depend on the order of asking.
 */
export class GroundPath {
  /** Filled by `at`. `turn` is how far `matchHeading` and `place` have turned the character. */
  x = 0;
  z = 0;
  turn = 0;

  private readonly weights: StripWeights;
  private readonly changes: Float64Array;
  private readonly start: Start;
  /** What kinds of strip place the root. Most paths have one, and skip the work for the others. */
  private readonly hasAbsolute: boolean;
  private readonly hasFree: boolean;
  private readonly swaysOrTurns: boolean;
  /** The path as each change left it. */
  private readonly marks: { knot: Knot; heading: number }[] = [];
  private readonly knots = new Knots();
  private readonly passed = createKnot();
  private readonly now = createKnot();
  /** The stretch after the latest change, if weights vary over it, and its next step on the grid. */
  private ramp?: { from: number; to: number; step: number };
  private laidChanges = 0;
  private startedStrips = 0;
  private heading = 0;

  /**
   * `stripPaths` are in order of start. `drivers` are those that place the root, and `before` gives
   * for each of them the one before it on its layer.
   */
  constructor(
    private readonly root: number,
    layers: readonly ScheduledLayer[],
    private readonly stripPaths: readonly StripPath[],
    private readonly drivers: ReadonlyMap<PlannedStrip, StripPath>,
    private readonly before: ReadonlyMap<StripPath, StripPath>,
  ) {
    const driving = layers.filter(({ layer }) => layer.strips.some((strip) => drivers.has(strip)));
    this.weights = new StripWeights(driving, (strip) => drivers.has(strip));
    this.start = findStart(root, driving, drivers);
    this.changes = distinctTimes([0, ...driving.flatMap(changesOf)]);
    const paths = [...drivers.values()];
    this.hasAbsolute = paths.some(({ isAbsolute }) => isAbsolute);
    this.hasFree = paths.some(({ isAbsolute }) => !isAbsolute);
    this.swaysOrTurns = paths.some(({ sways, turns }) => sways || turns);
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
    this.placeOthers(Math.min(time + EPSILON_SECONDS, nextChange - EPSILON_SECONDS));
    this.visit(time);
    return this;
  }

  /**
   * Takes all that came before `time` from another path. See `Blender.resume`. Returns the earliest
   * time that it will ask its strips about.
   */
  resume(earlier: GroundPath, time: number): number {
    const past = time - EPSILON_SECONDS;
    const mark = earlier.at(time).marks.findLast(({ knot }) => knot.time < past);
    if (!mark) return 0;
    const placed = new Map(
      earlier.stripPaths.map((stripPath) => [stripPath.strip.source, stripPath]),
    );
    while (this.stripPaths[this.startedStrips]?.strip.start < past) {
      const stripPath = this.stripPaths[this.startedStrips++];
      const { startTurn, shift } = placed.get(stripPath.strip.source) ?? stripPath;
      stripPath.startTurn = startTurn;
      if (stripPath.strip.root === 'offset') stripPath.shift.set(shift);
    }
    this.heading = mark.heading;
    this.laidChanges = indexAtOrBefore(this.changes, mark.knot.time + EPSILON_SECONDS) + 1;
    this.layOnFrom(mark.knot);
    return mark.knot.time;
  }

  /** Reads the path at a time up to which its changes are laid. */
  private visit(time: number, remember = false): void {
    this.layRamp(time);
    const knot = this.knots.at(this.passed, time);
    this.advance(this.now, knot, Math.max(time, knot.time));
    this.observe(this.now, knot.time, remember);
  }

  /** Places the strips that start between changes. They do not move the root, so they add no knot. */
  private placeOthers(until: number): void {
    const { heading } = this;
    while (this.stripPaths[this.startedStrips]?.strip.start < until) {
      const stripPath = this.stripPaths[this.startedStrips++];
      this.visit(stripPath.strip.start, true);
      this.place(stripPath);
      this.heading = heading;
    }
  }

  /** Lays the knots up to a change, and the one at it. */
  private layChange(index: number): void {
    const time = this.changes[index];
    this.placeOthers(time - EPSILON_SECONDS);
    this.layRamp(time);
    const last = this.knots.count > 0 && this.knots.last(this.passed);
    const arrived = createKnot();
    if (last) this.observe(this.advance(arrived, last, time), last.time, true);
    else {
      this.x = arrived.x = arrived.freeX = this.start.x;
      this.z = arrived.z = arrived.freeZ = this.start.z;
    }
    while (this.stripPaths[this.startedStrips]?.strip.start <= time + EPSILON_SECONDS) {
      this.place(this.stripPaths[this.startedStrips++]);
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
    const [a, ...later] = [from, (from + to) / 2, to].map((time) =>
      this.weights.at(time, this.root, from).map((each) => ({ ...each })),
    );
    return later.every(
      (b) =>
        b.length === a.length &&
        b.every(({ strip, weight }, i) => strip === a[i].strip && weight === a[i].weight),
    );
  }

  /** Settles a strip's turn and offset as it starts, from where the path has just arrived. */
  private place(stripPath: StripPath): void {
    const { strip, first, shift } = stripPath;
    if (strip.matchHeading) stripPath.turnTo(this.heading);
    if (strip.root !== 'offset') return;
    const previous = this.before.get(stripPath);
    const isFirst = !isCue(strip) && strip.start <= this.start.time + EPSILON_SECONDS;
    if (!previous && isFirst) return;
    const placed = previous?.at(strip.start);
    const isHeld = previous?.isAbsolute && stillShows(previous.strip, strip.start);
    const { x, z } = placed && isHeld ? placed : this;
    const rise = placed ? placed.y - first[1] : 0;
    shift.fill(0);
    // A strip that `sync` brings in step begins part of the way through its clip.
    const own = strip.retiming ? stripPath.at(strip.start) : { x: first[0], z: first[2] };
    const [movedX, , movedZ] = strip.place?.position ?? [0, 0, 0];
    shift[0] = x - own.x + movedX;
    shift[1] = rise;
    shift[2] = z - own.z + movedZ;
  }

  /** Moves on from a knot to `time`, with no change in between. */
  private advance(out: Knot, from: Knot, time: number): Knot {
    // Where absolute strips pull the root, by the weights at the end.
    const { weights, drivers, root } = this;
    let pullX = 0;
    let pullZ = 0;
    let absolute = 0;
    for (const { strip, weight } of this.hasAbsolute ? weights.at(time, root, from.time) : NONE) {
      const stripPath = drivers.get(strip);
      if (!stripPath?.isAbsolute) continue;
      const { x, z } = stripPath.at(time);
      pullX += weight * x;
      pullZ += weight * z;
      absolute += weight;
    }
    const isLettingGo = absolute < from.absolute - TINY;

    // The ground covered, by the weights at mid-step.
    let movedX = 0;
    let movedZ = 0;
    let held = 0;
    const middle = (from.time + time) / 2;
    const moving = this.hasFree || isLettingGo ? weights.at(middle, root, from.time) : NONE;
    for (const { strip, weight } of moving) {
      const stripPath = drivers.get(strip);
      if (!stripPath) continue;
      if (stripPath.isAbsolute && !isLettingGo) {
        held += weight;
        continue;
      }
      const { travelX, travelZ } = stripPath.at(from.time);
      const later = stripPath.at(time);
      movedX += weight * (later.travelX - travelX);
      movedZ += weight * (later.travelZ - travelZ);
    }

    const loose = 1 - absolute;
    if (isLettingGo) {
      // Only velocity counts, or the root would slide back to the free path.
      out.x = from.x + movedX;
      out.z = from.z + movedZ;
      out.freeX = (out.x - pullX) / loose;
      out.freeZ = (out.z - pullZ) / loose;
    } else {
      // The free path moves as its own strips would by themselves, and the pull is mixed over it.
      const unheld = held < 1 - TINY ? 1 / (1 - held) : 0;
      out.freeX = from.freeX + movedX * unheld;
      out.freeZ = from.freeZ + movedZ * unheld;
      out.x = loose * out.freeX + pullX;
      out.z = loose * out.freeZ + pullZ;
    }
    out.time = time;
    out.absolute = absolute;
    return out;
  }

  /** Adds sway to a knot, and reads off which way the character faces. */
  private observe({ time, x, z }: Knot, since: number, remember = false): void {
    this.x = x;
    this.z = z;
    if (!remember && !this.swaysOrTurns) return;
    let turnSin = 0;
    let turnCos = 0;
    let headingSin = 0;
    let headingCos = 0;
    for (const { strip, weight } of this.weights.at(time, this.root, since)) {
      const stripPath = this.drivers.get(strip);
      if (!stripPath) continue;
      const { swayX, swayZ, steadyTurn } = stripPath.at(time);
      this.x += weight * swayX;
      this.z += weight * swayZ;
      turnSin += weight * Math.sin(steadyTurn);
      turnCos += weight * Math.cos(steadyTurn);
      if (!remember) continue;
      const heading = stripPath.headingAt(time);
      headingSin += weight * Math.sin(heading);
      headingCos += weight * Math.cos(heading);
    }
    this.turn = Math.atan2(turnSin, turnCos);
    if (headingSin !== 0 || headingCos !== 0) this.heading = Math.atan2(headingSin, headingCos);
  }
}

/** Whether a strip has weight right up to `time`. After that, the root may have left its position. */
function stillShows({ end, cueEnd = end, fadeOut }: PlannedStrip, time: number): boolean {
  return Math.min(end, cueEnd) > time + (fadeOut > 0 ? EPSILON_SECONDS : -EPSILON_SECONDS);
}
