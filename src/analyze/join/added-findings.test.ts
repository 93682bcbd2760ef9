import { expect, it } from 'vitest';
import type { Finding } from '../quality/finding';
import { addedFindings } from './added-findings';

const pop = (time: number, metres = 0.1, more: Partial<Finding> = {}): Finding => ({
  kind: 'pop',
  start: time,
  end: time,
  time,
  metres,
  ...more,
});

/** The window moves from 10 s to 12 s, and what follows it by as much. */
const MOVES = { before: { start: 10, end: 10.3 }, after: { start: 12, end: 12.5 }, shifts: [2] };

it.each([
  ['stays', [pop(4)], [pop(4)], 0],
  ['moves with the second strip', [pop(20)], [pop(22)], 0],
  ['moves with the window', [pop(10)], [pop(12.5)], 0],
  ['was hidden by a jump of the whole body', [pop(4, 3, { wholeBody: true })], [pop(4)], 0],
  ['comes round again', [pop(4)], [pop(4), pop(8)], 1],
  ['doubles', [pop(4)], [pop(4, 0.2)], 1],
  ['is of another kind', [pop(10)], [pop(12, 0.1, { kind: 'lunge' })], 1],
])('counts a finding that %s', (_, before, after, added) => {
  expect(addedFindings(before, after, MOVES)).toHaveLength(added);
});
