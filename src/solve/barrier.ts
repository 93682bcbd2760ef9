/** In one round, a slack or a multiplier shrinks to no less than this share of itself. */
const LEAST_KEPT = 0.2;

/**
 * Keeps some measures of a least-squares problem from going negative, by the primal-dual interior
 * point method. It stands in for each bound with a spring, which it resets after every round, so
 * the rounds needed do not grow with the number of bounds that are pressed on.
 */
export class Barrier {
  private readonly slacks: Float64Array;
  private readonly multipliers: Float64Array;

  /** `softness` is a squared measure, and should fall towards 0 from round to round. A
   * measure need not start positive: its slack starts at `firstSlack` or more. */
  constructor(
    count: number,
    public softness: number,
    private readonly firstSlack: number,
  ) {
    this.slacks = new Float64Array(count);
    this.multipliers = new Float64Array(count);
  }

  stiffness(i: number): number {
    return this.multipliers[i] / this.slacks[i];
  }

  /** The slope of the spring's energy, where the measure is `value`. Ask this first. */
  slope(i: number, value: number): number {
    if (this.slacks[i] === 0) {
      this.slacks[i] = Math.max(this.firstSlack, value);
      this.multipliers[i] = this.softness / this.slacks[i];
    }
    return this.stiffness(i) * (value - this.slacks[i]) - this.softness / this.slacks[i];
  }

  /** Ends a round whose step is expected to take the measure to `value`. */
  advance(i: number, value: number): void {
    this.multipliers[i] = Math.max(LEAST_KEPT * this.multipliers[i], -this.slope(i, value));
    this.slacks[i] = Math.max(LEAST_KEPT * this.slacks[i], value);
  }
}
