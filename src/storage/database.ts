import { type DBSchema, type IDBPDatabase, openDB } from 'idb';

export interface ProjectRecord {
  id: string;
  name: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  /** Set while it is among the deleted projects, which can be restored. */
  deletedAt?: number;
  json: string;
  revision: number;
  paths: string[];
  /** The content of each of `paths`. */
  hashes: string[];
}

interface Schema extends DBSchema {
  projects: { key: string; value: ProjectRecord; indexes: { hashes: string } };
  /** Each file once, under the hash of its content. */
  contents: { key: string; value: Blob };
}

export type Database = IDBPDatabase<Schema>;

export const DATABASE_NAME = 'kasane';

/**
 * Entry n takes the database from version n to n + 1. Add to the end, and never change one.
 * They lay out stores only: the projects inside are migrated as they are opened, like any file.
 */
const UPGRADES: readonly ((database: Database) => void)[] = [
  (database) => {
    const projects = database.createObjectStore('projects', { keyPath: 'id' });
    projects.createIndex('hashes', 'hashes', { multiEntry: true });
    database.createObjectStore('contents');
  },
];

/** Opens the database at this release's version, or at an older one for the frozen fixtures. */
export async function openDatabase(
  onClosed: () => void = () => {},
  version = UPGRADES.length,
): Promise<Database> {
  const database = await openDB<Schema>(DATABASE_NAME, version, {
    upgrade(old, from) {
      for (const upgrade of UPGRADES.slice(from, version)) upgrade(old);
    },
    // A newer release in another tab is waiting to upgrade it.
    blocking() {
      database.close();
      onClosed();
    },
    terminated: onClosed,
  });
  return database;
}
