import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import type { Result } from '../compare';

/** Baking 30 minutes over baking 3: the greater of the ratios of time and of peak memory. */
export function length(extension = 'glb', physics = false): Result {
  const program = join(dirname(process.argv[1]), 'bake-once.mjs');
  const [long, short] = [30, 3].map((minutes): [seconds: number, megabytes: number] => {
    const words = [program, extension, `${physics}`, `${minutes}`];
    return JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8' }));
  });
  const both = (i: number, digits: number, unit: string): string =>
    `${long[i].toFixed(digits)} ${unit} / ${short[i].toFixed(digits)} ${unit}`;
  return {
    ratio: Math.max(long[0] / short[0], long[1] / short[1]),
    detail: `${both(0, 1, 's')}, ${both(1, 0, 'MB')}`,
  };
}
