import { expect, test } from 'vitest';
import { BandedSystem } from './banded';

test('solves a chain of springs, and again once it has been reset', () => {
  // With 2 on the diagonal and -1 beside it, 1, 2, 3, 4 gives 0, 0, 0, 5.
  const system = new BandedSystem(4, 2);
  for (const scale of [1, 3]) {
    system.reset(4);
    for (let row = 0; row < 4; row++) {
      system.add(row, row, 2);
      if (row > 0) system.add(row, row - 1, -1);
    }
    system.values[3] = 5 * scale;
    expect([...system.solve()]).toEqual([1, 2, 3, 4].map((x) => expect.closeTo(scale * x, 12)));
  }
});
