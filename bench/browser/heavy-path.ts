import { resolve } from 'node:path';

/** Where write-heavy.ts puts a file. */
export function heavyPath(name: string): string {
  return resolve('node_modules/.cache/kasane-heavy', name);
}
