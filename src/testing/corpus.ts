import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * Real third-party files. They have their own licences, so they live outside the repository. A CI
 * that cannot have them must set `KASANE_SHARED=none`.
 */
const SHARED =
  process.env.KASANE_SHARED ?? resolve(dirname(fileURLToPath(import.meta.url)), '../../../shared');

/** Use as `describe.skipIf(!hasCorpus)`. */
export const hasCorpus = existsSync(join(SHARED, 'corpus'));

if (!hasCorpus) {
  if (process.env.CI && SHARED !== 'none') {
    throw new Error(`CI needs the corpus, and there is none in ${SHARED}.`);
  }
  console.warn(`Tests on real files are skipped: there is no corpus in ${SHARED}.`);
}

/** The full path of a corpus file, such as `motions/bvh/pirouette.bvh`. */
export function corpusPath(path: string): string {
  return join(SHARED, 'corpus', path);
}

export function referencePath(path: string): string {
  return join(SHARED, 'reference', path);
}
