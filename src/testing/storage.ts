import * as fake from 'fake-indexeddb';
import { onTestFinished, vi } from 'vitest';
import { openDatabase } from '../storage/database';

/** Gives the running test an empty IndexedDB and Web Locks. Closing the tabs frees every lock. */
export function fakeBrowserStorage(): { closeTabs(): void } {
  for (const [name, value] of Object.entries(fake)) {
    if (name.startsWith('IDB')) vi.stubGlobal(name, value);
  }
  vi.stubGlobal('indexedDB', new fake.IDBFactory());
  const held = new Set<{ name: string }>();
  const locks = {
    query: async () => ({ held: [...held] }),
    async request(name: string, _: LockOptions, work: () => Promise<void>) {
      const lock = { name };
      held.add(lock);
      await work();
      held.delete(lock);
    },
  };
  vi.stubGlobal('navigator', { locks });
  onTestFinished(() => void vi.unstubAllGlobals());
  return { closeTabs: () => held.clear() };
}

/** The hash of every file in the database. */
export async function storedHashes(): Promise<string[]> {
  const database = await openDatabase();
  return database.getAllKeys('contents').finally(() => database.close());
}
