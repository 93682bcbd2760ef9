import { InvalidArgumentError } from 'commander';
import { LIMITS, MOST_FPS } from '../base/limits';

/** A parser for a number that passes `accepts`. `expected` describes it to the user. */
function numberThat(
  accepts: (value: number) => boolean,
  expected: string,
): (word: string) => number {
  return (word) => {
    const value = word.trim() === '' ? Number.NaN : Number(word);
    if (Number.isFinite(value) && accepts(value)) return value;
    throw new InvalidArgumentError(`Expected ${expected}.`);
  };
}

export const parsePort = numberThat(
  (n) => Number.isInteger(n) && n >= 0 && n < 65536,
  'a port from 0 to 65535',
);
export const parseFps = numberThat(
  (n) => n > 0 && n <= MOST_FPS,
  `a rate above 0, up to ${MOST_FPS}`,
);
export const parseMillimetres = numberThat((n) => n >= 0, 'millimetres, 0 or more');
export const parseJobs = numberThat((n) => Number.isInteger(n) && n > 0, 'a whole number above 0');
export const parseSeconds = numberThat(
  (n) => n >= 0 && n <= LIMITS.seconds,
  `seconds from 0 to ${LIMITS.seconds}`,
);

export function parseTimes(list: string, earlier: number[] = []): number[] {
  return [...earlier, ...list.split(',').map(parseSeconds)];
}
