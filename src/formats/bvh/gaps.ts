import { type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import type { BvhHeader } from './header';
import type { RowPosition, Rows } from './rows';

/** Fills in the values that a mocap solver failed on and wrote as `nan`, `-1.#IND` or the like. */
export class Gaps {
  private first?: RowPosition;
  private count = 0;

  constructor(
    private readonly rows: Rows,
    private readonly header: BvhHeader,
  ) {}

  /** Fills the gaps in `row` from the row before. The first row is filled from later ones. */
  fill(row: Float64Array, before: Float64Array | undefined): void {
    if (!this.rows.gap) return;
    this.first ??= this.rows.gap;
    const known = before ?? this.firstValues();
    for (let column = 0; column < row.length; column++) {
      if (!Number.isNaN(row[column])) continue;
      row[column] = known[column];
      this.count++;
    }
  }

  report(): Warning[] {
    if (!this.first) return [];
    const { line, column, word } = this.first;
    const what = text`Line ${line} has "${word}" in column ${column}. A channel holds still where it is not a number (${this.count} in all).`;
    return [warning('bad-number', what)];
  }

  /** Each channel's first valid number. A channel with none stays at rest. */
  private firstValues(): Float64Array {
    const { width } = this.header;
    const values = new Float64Array(width).fill(Number.NaN);
    const row = new Float64Array(width);
    const rows = this.rows.restart();
    while (values.includes(Number.NaN) && rows.next()) {
      if (rows.read(row) !== width) continue;
      for (const [column, value] of row.entries()) {
        if (Number.isNaN(values[column])) values[column] = value;
      }
    }
    // `resolvePositions` uses the OFFSET for an axis that has no channel.
    for (const joint of this.header.joints) {
      joint.positions = joint.positions.filter(({ column }) => !Number.isNaN(values[column]));
    }
    return values.map((value) => value || 0);
  }
}
