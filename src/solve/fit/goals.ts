import type { Vector3 } from 'three';
import type { BandedSystem } from './banded';
import type { Linkage } from './linkage';

/** A limit that is met by less than about this many metres still damps a step towards it. */
const NEAR = 0.004;
/** A wish that is further off than this pulls no harder, so one out of reach cannot wreck the pose. */
const FAR = 0.015;

/** After a goal's slopes: what they must add up to, its weight, and 1 if more will do as well. */
const EXTRAS = 3;

/**
 * What one frame asks of a linkage, as linear in its values. A goal is built by saying what moves
 * and which way, and then how far it must move from where it is posed now.
 */
export class Goals {
  private readonly rows: number[] = [];
  private readonly slopes: Float64Array;

  /** `values` are those that the frame is posed with. `size` scales the tolerances. */
  constructor(
    private readonly linkage: Linkage,
    readonly values: Float64Array,
    private readonly size: number,
  ) {
    this.slopes = new Float64Array(values.length);
  }

  clear(): void {
    this.rows.length = 0;
  }

  move(bone: number, point: Vector3, direction: Vector3): this {
    this.linkage.addSlopes(this.slopes, bone, point, direction);
    return this;
  }

  /** Counts a free link's own value, as `metres` for each unit. */
  change(slot: number, metres: number): this {
    this.slopes[slot] += metres;
    return this;
  }

  /** A limit, such as the floor. */
  atLeast(metres: number, weight: number): void {
    this.add(metres, weight, 1);
  }

  /** A wish to come at least this far, such as up to a touch. */
  closer(metres: number, weight: number): void {
    this.add(metres, weight / (1 + Math.max(0, metres) / (FAR * this.size)), 1);
  }

  /** A wish to move just this far. */
  by(metres: number, weight: number): void {
    this.add(metres, weight / (1 + Math.abs(metres) / (FAR * this.size)), 0);
  }

  /**
   * Adds Newton's step for these goals to the rows of `system` from `first`, where `current` has
   * the values so far. Returns the most metres by which a goal is missed.
   */
  addTo(system: BandedSystem, first: number, current: Float64Array, strength: number): number {
    const { rows } = this;
    const count = this.slopes.length;
    const near = (NEAR * this.size) ** 2;
    let worst = 0;
    for (let o = 0; o < rows.length; o += count + EXTRAS) {
      let short = rows[o + count];
      for (let k = 0; k < count; k++) short -= rows[o + k] * current[first + k];
      const isMet = short < 0 && rows[o + count + 2] === 1;
      const weight = strength * rows[o + count + 1] * (isMet ? near / (near + short * short) : 1);
      if (isMet) short = 0;
      worst = Math.max(worst, Math.abs(short));
      for (let k = 0; k < count; k++) {
        const slope = weight * rows[o + k];
        if (slope === 0) continue;
        system.values[first + k] += slope * short;
        for (let j = 0; j <= k; j++) system.add(first + k, first + j, slope * rows[o + j]);
      }
    }
    return worst;
  }

  private add(metres: number, weight: number, isOneSided: number): void {
    const { rows, slopes, values } = this;
    if (weight > 0) {
      let total = metres;
      for (let k = 0; k < slopes.length; k++) {
        rows.push(slopes[k]);
        total += slopes[k] * values[k];
      }
      rows.push(total, weight, isOneSided);
    }
    slopes.fill(0);
  }
}
