import { expect, it } from 'vitest';
import { render } from './text';
import { estimateTimeLeft } from './time-left';

/** What is said each second of a job whose progress is `doneAt`. */
function said(doneAt: (seconds: number) => number, seconds: number): (string | undefined)[] {
  const estimate = estimateTimeLeft();
  return Array.from({ length: seconds + 1 }, (_, t) => {
    const left = estimate(doneAt(t), 1000 + t);
    return left && render(left);
  });
}

it('says nothing at first, and then counts down', () => {
  const lines = said((t) => t / 200, 200);
  expect([2, 3, 138, 199, 200].map((t) => lines[t])).toEqual([
    undefined,
    '3 min',
    '65 s',
    '5 s',
    undefined,
  ]);
});

it('forgets a first stage that was quick', () => {
  expect(said((t) => Math.min(0.7 * t, 0.7 + (0.3 * t) / 40), 8)[8]).toBe('35 s');
});

it('keeps an estimate while progress stalls', () => {
  expect(said((t) => Math.min(t, 10) / 20, 30).slice(3)).not.toContain(undefined);
});
