/** A symmetric positive definite system whose entries all lie within `reach` of the diagonal. */
export class BandedSystem {
  /** Each row's entries from `reach` before the diagonal up to it. */
  private readonly band: Float64Array;
  /** The right-hand side, which `solve` turns into the solution. */
  readonly values: Float64Array;

  private size = 0;

  constructor(
    capacity: number,
    private readonly reach: number,
  ) {
    this.band = new Float64Array(capacity * (reach + 1));
    this.values = new Float64Array(capacity);
  }

  /** Starts a system of `size` rows, all zero. */
  reset(size: number): void {
    this.size = size;
    this.band.fill(0, 0, size * (this.reach + 1));
    this.values.fill(0, 0, size);
  }

  /** Adds to an entry and its mirror image. `column` is at most `row`. */
  add(row: number, column: number, value: number): void {
    this.band[(row + 1) * this.reach + column] += value;
  }

  /** Solves by Cholesky's method, which uses up the entries. */
  solve(): Float64Array {
    const { band, values, size, reach } = this;
    for (let row = 0; row < size; row++) {
      const own = (row + 1) * reach;
      const first = Math.max(0, row - reach);
      let value = values[row];
      let diagonal = band[own + row];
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
