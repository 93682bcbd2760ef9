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
  /** Those that can still be restored. Nothing else here counts them as stored. */
  listDeleted(): Promise<RecentProject[]>;
  latestId(): Promise<string | undefined>;
  load(id: string): Promise<StoredProject | undefined>;
  /**
   * Stores the next revision of a project, whole or not at all. Writes nothing and returns false
   * if `revision` is no longer the stored one, because another tab has saved it since.
   */
  save(project: StoredProject): Promise<boolean>;
  /** Moves a project to the deleted ones. Does nothing and returns false if a tab has it open. */
  trash(id: string): Promise<boolean>;
  restore(id: string): Promise<void>;
  /** As `trash`, but permanent, and frees the project's files. */
  remove(id: string): Promise<boolean>;
  /** Tells every tab what this one has open, with all the files that undo could bring back. */
  claim(id: string, files: FileTable): Promise<void>;
  /** Removes what was deleted long ago, and frees the files that no project has and no tab claims. */
  sweep(): Promise<void>;
}

/** How long a deleted project can be restored. */
export const DAYS_KEPT = 30;

const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;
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
    await removeExpired(db);
    await freeUnused(db, new Set((await claims.all()).flatMap(({ hashes }) => hashes)));
  };

  return {
    list: async () => list(await database(), await openIds(), isKept),
    listDeleted: async () => list(await database(), await openIds(), (record) => !isKept(record)),
    async latestId() {
      const records = await (await database()).getAll('projects');
      return records.filter(isKept).sort(latestFirst)[0]?.id;
    },
    load: async (id) => load(await database(), id),
    save: async (project) => save(await database(), project),
    async trash(id) {
      if ((await openIds()).has(id)) return false;
      await setDeletedAt(await database(), id, Date.now());
      return true;
    },
    restore: async (id) => setDeletedAt(await database(), id, undefined),
    async remove(id) {
      if ((await openIds()).has(id)) return false;
      await (await database()).delete('projects', id);
      await sweep();
      return true;
    },
    claim: (id, files) => claims.set({ id, hashes: hashesOf(files) }),
    sweep,
  };
}

function isKept({ deletedAt }: ProjectRecord): boolean {
  return deletedAt === undefined;
}

function latestFirst(a: ProjectRecord, b: ProjectRecord): number {
  return b.savedAt - a.savedAt;
}

function hashesOf(files: FileTable): string[] {
  return [...files.values()].map(({ hash }) => hash);
}

async function list(
  db: Database,
  openIds: ReadonlySet<string>,
  isWanted: (record: ProjectRecord) => boolean,
): Promise<RecentProject[]> {
  const transaction = db.transaction(STORES);
  const [records, keys, blobs] = await Promise.all([
    transaction.objectStore('projects').getAll(),
    transaction.objectStore('contents').getAllKeys(),
    transaction.objectStore('contents').getAll(),
  ]);
  const sizes = new Map(keys.map((hash, i) => [hash, blobs[i].size]));
  const wanted = records.filter(isWanted).sort(latestFirst);
  return wanted.map(({ id, name, savedAt, hashes }) => {
    const bytes = [...new Set(hashes)].reduce((sum, hash) => sum + (sizes.get(hash) ?? 0), 0);
    return { id, name, savedAt, bytes, isOpen: openIds.has(id) };
  });
}

async function load(db: Database, id: string): Promise<StoredProject | undefined> {
  const transaction = db.transaction(STORES);
  const record = await transaction.objectStore('projects').get(id);
  if (!record || !isKept(record)) return undefined;
  const { name, json, revision, paths, hashes } = record;
  const blobs = await Promise.all(hashes.map((h) => transaction.objectStore('contents').get(h)));
  const files = new Map(
    blobs.flatMap((blob, i) => (blob ? [[paths[i], { hash: hashes[i], blob }] as const] : [])),
  );
  return { id, name, json, revision, files };
}

/** Reads once and then writes everything, so that a tab that is killed has little time to lose it. */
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

async function setDeletedAt(
  db: Database,
  id: string,
  deletedAt: number | undefined,
): Promise<void> {
  const { store, done } = db.transaction('projects', 'readwrite');
  const writing = store.get(id).then((record) => record && store.put({ ...record, deletedAt }));
  await Promise.all([writing, done]);
}

async function removeExpired(db: Database): Promise<void> {
  const { store, done } = db.transaction('projects', 'readwrite');
  const oldest = Date.now() - DAYS_KEPT * DAY_MILLISECONDS;
  const removing = store.getAll().then((records) => {
    const expired = records.filter(({ deletedAt = Infinity }) => deletedAt < oldest);
    return Promise.all(expired.map(({ id }) => store.delete(id)));
  });
  await Promise.all([removing, done]);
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
