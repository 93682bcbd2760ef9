import type { Vector3 } from 'three';
import type { BandedSystem } from '../banded';
import type { Frame } from './frame';
import type { Linkage } from './linkage';

/** A limit that is met by less than about this many metres still damps a step towards it. */
const NEAR = 0.004;
/** A wish that is further off than this pulls no harder, so one out of reach cannot wreck the pose. */
const FAR = 0.015;
/** The weight of a link's range, and the metres of room within which it has a goal. */
const RANGE_WEIGHT = 1000;
const RANGE_MARGIN = 0.08;

/** After a goal's slopes: what they must add up to, its weight, and 1 if more will do as well. */
const EXTRAS = 3;

/**
 * What one frame asks of a linkage, as linear in its values. A goal is built by saying what moves
 * and which way, and then how far it must move from where it is posed now.
 */
export class Goals {
  /** Those that the frame is posed with. */
  readonly values: number[];
  /** The most metres by which that pose misses a goal that counts. */
  missedBy = 0;
  private readonly rows: number[] = [];
  private end = 0;

  /** `size` scales the tolerances. */
  constructor(
    private readonly linkage: Linkage,
    private readonly size: number,
  ) {
    this.values = linkage.free.map(() => 0);
  }

  /** Forgets the goals, for a pose whose values start at `values[first]`. */
  restart(values: Float64Array, first: number): void {
    for (let k = 0; k < this.values.length; k++) this.values[k] = values[first + k];
    this.end = this.missedBy = 0;
  }

  move(bone: number, point: Vector3, direction: Vector3, sign = 1): this {
    this.linkage.addSlopes(bone, point, direction, sign);
    return this;
  }

  /** A limit, such as the floor. */
  atLeast(metres: number, weight: number): void {
    this.add(metres, weight, true);
  }

  /** A wish to come at least this far, such as up to a touch. */
  closer(metres: number, weight: number): void {
    this.add(metres, weight / (1 + Math.max(0, metres) / (FAR * this.size)), true);
  }

  /** A wish to move just this far. */
  by(metres: number, weight: number): void {
    this.add(metres, weight / (1 + Math.abs(metres) / (FAR * this.size)), false);
  }

  /** Adds a limit for each link that is near an end of its range on the unfitted `frame`. */
  keepInRange(frame: Frame): void {
    const { free, slopes } = this.linkage;
    for (let slot = 0; slot < free.length; slot++) {
      const { range, lever } = free[slot];
      if (!range) continue;
      const [least, most] = range(frame);
      const [below, above] = [this.values[slot] - least, most - this.values[slot]];
      const room = Math.min(below, above) * lever;
      if (room > RANGE_MARGIN * this.size) continue;
      slopes[slot] = below < above ? lever : -lever;
      this.atLeast(-room, RANGE_WEIGHT);
    }
  }

  /**
   * Adds Newton's step to the rows of `system` from `row`, for the values from `current[first]`.
   * No goal weighs more than `heaviest`.
   */
  addTo(
    system: BandedSystem,
    row: number,
    current: Float64Array,
    first: number,
    strength: number,
    heaviest: number,
  ): void {
    const { rows } = this;
    const count = this.values.length;
    const near = (NEAR * this.size) ** 2;
    for (let o = 0; o < this.end; o += count + EXTRAS) {
      let short = rows[o + count];
      for (let k = 0; k < count; k++) short -= rows[o + k] * current[first + k];
      const isMet = short < 0 && rows[o + count + 2] === 1;
      const weight =
        strength *
        Math.min(rows[o + count + 1], heaviest) *
        (isMet ? near / (near + short * short) : 1);
      for (let k = 0; k < count; k++) {
        const slope = weight * rows[o + k];
        if (slope === 0) continue;
        if (!isMet) system.values[row + k] += slope * short;
        for (let j = 0; j <= k; j++) system.add(row + k, row + j, slope * rows[o + j]);
      }
    }
  }

  private add(metres: number, weight: number, isOneSided: boolean): void {
    const { rows, values } = this;
    const { slopes } = this.linkage;
    let total = metres;
    let end = this.end;
    for (let k = 0; k < slopes.length; k++) {
      rows[end++] = slopes[k];
      total += slopes[k] * values[k];
      slopes[k] = 0;
    }
    if (!(weight > 0)) return;
    rows[end++] = total;
    rows[end++] = weight;
    rows[end++] = Number(isOneSided);
    this.end = end;
    const missed = (isOneSided ? metres : Math.abs(metres)) * Math.min(1, weight);
    this.missedBy = Math.max(this.missedBy, missed);
  }
}
