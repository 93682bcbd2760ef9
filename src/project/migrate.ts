import { itemsOf } from './stored-lists';

/**
 * Rewrites the JSON of one format version as the next, and may change it in place. The input is not
 * validated: whatever is malformed must stay where it is, so that the schema's error names it.
 */
export type Migration = (project: Record<string, unknown>) => Record<string, unknown>;

/**
 * Keyed by the version that each migrates from. Raising `FORMAT_VERSION` needs an entry here, even
 * one that changes nothing, and frozen fixtures of the new version. A released entry never changes.
 */
export const MIGRATIONS: Readonly<Record<number, Migration>> = { 1: fromFormat1 };

/**
 * Format 1 had no fitting to the body, and its ranges kept their heading and turned in the hips.
 * Format 2 does otherwise unless it is told not to.
 */
function fromFormat1(project: Record<string, unknown>): Record<string, unknown> {
  const layers = itemsOf(itemsOf([project], 'characters'), 'layers');
  for (const strip of [...itemsOf(layers, 'strips'), ...itemsOf(layers, 'cues')]) {
    if (isRecord(strip) && strip.fitBody === undefined) strip.fitBody = false;
  }
  for (const range of itemsOf([project], 'ranges').filter(isRecord)) {
    if (range.turning === undefined) range.turning = 'hips';
    if (range.keepHeading === undefined) range.keepHeading = true;
  }
  return project;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Takes stored JSON through every migration from its own version on. Leaves the input as it is. */
export function migrate(stored: unknown, migrations = MIGRATIONS): unknown {
  const project: Record<string, unknown> = Object(stored);
  const { kasane: version } = project;
  if (typeof version !== 'number' || !Object.hasOwn(migrations, version)) return stored;
  const next = migrations[version](structuredClone(project));
  return migrate({ ...next, kasane: version + 1 }, migrations);
}
