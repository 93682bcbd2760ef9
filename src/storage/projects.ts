import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { FileTable } from '../project/file-table';

/** A project as the browser keeps it. */
export interface StoredProject {
  id: string;
  name: string;
  /** The text of its `.kasane.json`, so that it is restored like any other project file. */
  json: string;
  files: FileTable;
  /** Counts its saves. 0 for a project that has never been stored. */
  revision: number;
}

export interface RecentProject {
  id: string;
  name: string;
  /** Milliseconds since 1970. */
  savedAt: number;
}

export interface ProjectStorage {
  /** The most recently saved first. */
  list(): Promise<RecentProject[]>;
  load(id: string): Promise<StoredProject | undefined>;
  /**
   * Stores the next revision of a project, whole or not at all. Writes nothing and returns false
   * if `revision` is no longer the stored one, because another tab has saved it since.
   */
  save(project: StoredProject): Promise<boolean>;
  remove(id: string): Promise<void>;
}

interface ProjectRecord extends RecentProject {
  json: string;
  revision: number;
  paths: string[];
  /** The content of each of `paths`. */
  hashes: string[];
}

interface Schema extends DBSchema {
  projects: { key: string; value: ProjectRecord; indexes: { hashes: string } };
  /** Each file once, under the hash of its content, for as long as some project has it. */
  contents: { key: string; value: Blob };
}

const STORES = ['projects', 'contents'] as const;

/** Projects in IndexedDB. The database is opened on first use, and again if it is closed. */
export function createProjectStorage(): ProjectStorage {
  let opening: Promise<IDBPDatabase<Schema>> | undefined;
  const forget = (): void => {
    opening = undefined;
  };
  const database = (): Promise<IDBPDatabase<Schema>> => {
    if (!opening) {
      opening = open(forget);
      opening.catch(forget);
    }
    return opening;
  };

  return {
    async list() {
      const records = await (await database()).getAll('projects');
      return records
        .map(({ id, name, savedAt }) => ({ id, name, savedAt }))
        .sort((a, b) => b.savedAt - a.savedAt);
    },
    load: async (id) => load(await database(), id),
    save: async (project) => write(await database(), project.id, project),
    async remove(id) {
      await write(await database(), id, undefined);
    },
  };
}

async function open(closed: () => void): Promise<IDBPDatabase<Schema>> {
  const database = await openDB<Schema>('kasane', 1, {
    upgrade(created) {
      const projects = created.createObjectStore('projects', { keyPath: 'id' });
      projects.createIndex('hashes', 'hashes', { multiEntry: true });
      created.createObjectStore('contents');
    },
    blocking() {
      database.close();
      closed();
    },
    terminated: closed,
  });
  return database;
}

async function load(db: IDBPDatabase<Schema>, id: string): Promise<StoredProject | undefined> {
  const transaction = db.transaction(STORES);
  const record = await transaction.objectStore('projects').get(id);
  if (!record) return undefined;
  const { name, json, revision, paths, hashes } = record;
  const blobs = await Promise.all(hashes.map((h) => transaction.objectStore('contents').get(h)));
  const files = new Map(
    blobs.flatMap((blob, i) => (blob ? [[paths[i], { hash: hashes[i], blob }] as const] : [])),
  );
  return { id, name, json, revision, files };
}

/** Replaces or deletes one project, and frees the files that it alone had. */
async function write(
  db: IDBPDatabase<Schema>,
  id: string,
  next: StoredProject | undefined,
): Promise<boolean> {
  const transaction = db.transaction(STORES, 'readwrite');
  const projects = transaction.objectStore('projects');
  const contents = transaction.objectStore('contents');

  const change = async (): Promise<boolean> => {
    const [before, storedHashes] = await Promise.all([projects.get(id), contents.getAllKeys()]);
    if (next && before && before.revision !== next.revision) return false;
    const blobs = new Map([...(next?.files.values() ?? [])].map((file) => [file.hash, file.blob]));
    const stored = new Set(storedHashes);
    for (const [hash, blob] of blobs) if (!stored.has(hash)) await contents.put(blob, hash);
    await (next ? projects.put(toRecord(next)) : projects.delete(id));
    for (const hash of before?.hashes ?? []) {
      if (!blobs.has(hash) && (await projects.index('hashes').count(hash)) === 0) {
        await contents.delete(hash);
      }
    }
    return true;
  };
  const [written] = await Promise.all([change(), transaction.done]);
  return written;
}

function toRecord({ id, name, json, files, revision }: StoredProject): ProjectRecord {
  const hashes = [...files.values()].map(({ hash }) => hash);
  const paths = [...files.keys()];
  return { id, name, json, revision: revision + 1, savedAt: Date.now(), paths, hashes };
}
