import type { FileTable } from '../project/file-table';
import { createClaims } from './claims';
import { type Database, openDatabase, type ProjectRecord } from './database';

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
  /** The size of its files, some of which other projects may share. */
  bytes: number;
  /** Whether any tab has it open. */
  isOpen: boolean;
}

export interface ProjectStorage {
  /** The most recently saved first. */
  list(): Promise<RecentProject[]>;
  latestId(): Promise<string | undefined>;
  load(id: string): Promise<StoredProject | undefined>;
  /**
   * Stores the next revision of a project, whole or not at all. Writes nothing and returns false
   * if `revision` is no longer the stored one, because another tab has saved it since.
   */
  save(project: StoredProject): Promise<boolean>;
  /** Deletes a project and frees its files. Does nothing and returns false if a tab has it open. */
  remove(id: string): Promise<boolean>;
  /** Tells every tab what this one has open, with all the files that undo could bring back. */
  claim(id: string, files: FileTable): Promise<void>;
  /** Frees the files that no project has and no tab claims. */
  sweep(): Promise<void>;
}

const STORES = ['projects', 'contents'] as const;

export function newProjectId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

/** Projects in IndexedDB. The database is opened on first use, and again if it is closed. */
export function createProjectStorage(): ProjectStorage {
  const claims = createClaims();
  let opening: Promise<Database> | undefined;
  const forget = (): void => {
    opening = undefined;
  };
  const database = (): Promise<Database> => {
    if (!opening) {
      opening = openDatabase(forget);
      opening.catch(forget);
    }
    return opening;
  };
  const openIds = async (): Promise<Set<string>> =>
    new Set((await claims.all()).map(({ id }) => id));
  const sweep = async (): Promise<void> => {
    const db = await database();
    await freeUnused(db, new Set((await claims.all()).flatMap(({ hashes }) => hashes)));
  };

  return {
    list: async () => list(await database(), await openIds()),
    latestId: async () => (await (await database()).getAll('projects')).sort(latestFirst)[0]?.id,
    load: async (id) => load(await database(), id),
    save: async (project) => save(await database(), project),
    async remove(id) {
      if ((await openIds()).has(id)) return false;
      await (await database()).delete('projects', id);
      await sweep();
      return true;
    },
    claim: (id, files) => claims.stake({ id, hashes: hashesOf(files) }),
    sweep,
  };
}

function latestFirst(a: ProjectRecord, b: ProjectRecord): number {
  return b.savedAt - a.savedAt;
}

function hashesOf(files: FileTable): string[] {
  return [...files.values()].map(({ hash }) => hash);
}

async function list(db: Database, openIds: ReadonlySet<string>): Promise<RecentProject[]> {
  const transaction = db.transaction(STORES);
  const [records, keys, blobs] = await Promise.all([
    transaction.objectStore('projects').getAll(),
    transaction.objectStore('contents').getAllKeys(),
    transaction.objectStore('contents').getAll(),
  ]);
  const sizes = new Map(keys.map((hash, i) => [hash, blobs[i].size]));
  return records.sort(latestFirst).map(({ id, name, savedAt, hashes }) => {
    const bytes = [...new Set(hashes)].reduce((sum, hash) => sum + (sizes.get(hash) ?? 0), 0);
    return { id, name, savedAt, bytes, isOpen: openIds.has(id) };
  });
}

async function load(db: Database, id: string): Promise<StoredProject | undefined> {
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

/** One round of reads, then every write at once: the less it waits on the page, the less a kill loses. */
async function save(db: Database, project: StoredProject): Promise<boolean> {
  const { id, name, json, files, revision } = project;
  const transaction = db.transaction(STORES, 'readwrite');
  const projects = transaction.objectStore('projects');
  const contents = transaction.objectStore('contents');

  const write = async (): Promise<boolean> => {
    const [before, storedHashes] = await Promise.all([projects.get(id), contents.getAllKeys()]);
    if (before && before.revision !== revision) return false;
    const lacking = new Map([...files.values()].map(({ hash, blob }) => [hash, blob]));
    for (const hash of storedHashes) lacking.delete(hash);
    const table = { paths: [...files.keys()], hashes: hashesOf(files) };
    const writes = [
      ...[...lacking].map(([hash, blob]) => contents.put(blob, hash)),
      projects.put({ id, name, json, revision: revision + 1, savedAt: Date.now(), ...table }),
    ];
    transaction.commit();
    // The transaction's own error says why; its requests may only say that it was aborted.
    await Promise.allSettled(writes);
    return true;
  };
  const [written] = await Promise.all([write(), transaction.done]);
  return written;
}

async function freeUnused(db: Database, claimed: ReadonlySet<string>): Promise<void> {
  const transaction = db.transaction(STORES, 'readwrite');
  const users = transaction.objectStore('projects').index('hashes');
  const contents = transaction.objectStore('contents');
  const freeOne = async (hash: string): Promise<void> => {
    if (!claimed.has(hash) && (await users.count(hash)) === 0) await contents.delete(hash);
  };
  const freeing = contents.getAllKeys().then((hashes) => Promise.all(hashes.map(freeOne)));
  await Promise.all([freeing, transaction.done]);
}
