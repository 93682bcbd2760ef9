/**
 * A symmetric positive definite system of equations, in which each unknown is tied only to the
 * `reach` unknowns on either side of it. Solving takes time in proportion to `size × reach²`.
 */
export class BandedSystem {
  /** The right-hand side, which `solve` replaces with the solution. */
  readonly values: Float64Array;
  private readonly band: Float64Array;

  constructor(
    readonly size: number,
    private readonly reach: number,
  ) {
    this.values = new Float64Array(size);
    this.band = new Float64Array(size * (reach + 1));
  }

  clear(): void {
    this.values.fill(0);
    this.band.fill(0);
  }

  /** Adds to an entry on or under the diagonal, and so to its mirror image. */
  add(row: number, column: number, value: number): void {
    this.band[(row + 1) * this.reach + column] += value;
  }

  /** By Cholesky's method, in place, so the system must be cleared and filled before the next. */
  solve(): Float64Array {
    const { size, reach, band, values } = this;
    for (let row = 0; row < size; row++) {
      const first = Math.max(0, row - reach);
      const own = (row + 1) * reach;
      let diagonal = band[own + row];
      let value = values[row];
      for (let column = first; column < row; column++) {
        const other = (column + 1) * reach;
        let sum = band[own + column];
        for (let k = first; k < column; k++) sum -= band[own + k] * band[other + k];
        sum *= band[other + column];
        band[own + column] = sum;
        diagonal -= sum * sum;
        value -= sum * values[column];
      }
      // The diagonal is kept inverted. An unknown that nothing depends on stays 0.
      band[own + row] = diagonal > 0 ? 1 / Math.sqrt(diagonal) : 0;
      values[row] = value * band[own + row];
    }
    for (let row = size - 1; row >= 0; row--) {
      const own = (row + 1) * reach;
      values[row] *= band[own + row];
      for (let k = Math.max(0, row - reach); k < row; k++) values[k] -= band[own + k] * values[row];
    }
    return values;
  }
}
