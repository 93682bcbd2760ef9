/** Rewrites the JSON of one format version as the next. The input is not validated. */
export type Migration = (project: Record<string, unknown>) => Record<string, unknown>;

/**
 * Keyed by the version that each migrates from. Raising `FORMAT_VERSION` needs an entry here, even
 * one that changes nothing, and frozen fixtures of the new version. A released entry never changes.
 */
export const MIGRATIONS: Readonly<Record<number, Migration>> = {};

/** Takes stored JSON through every migration from its own version on. Leaves the input as it is. */
export function migrate(stored: unknown, migrations = MIGRATIONS): unknown {
  const project: Record<string, unknown> = Object(stored);
  const { kasane: version } = project;
  if (typeof version !== 'number' || !Object.hasOwn(migrations, version)) return stored;
  const next = migrations[version](structuredClone(project));
  return migrate({ ...next, kasane: version + 1 }, migrations);
}
