import { openDB } from 'idb';
import { expect, it, onTestFinished, vi } from 'vitest';
import { render } from '../base/text';
import type { FileTable } from '../project/file-table';
import { fakeBrowserStorage, storedHashes } from '../testing/storage';
import { DATABASE_NAME } from './database';
import { describeStorageError } from './failure';
import { createProjectStorage, type StoredProject } from './projects';

/** Each file's content stands in for its hash. */
function table(files: Record<string, string>): FileTable {
  return new Map(
    Object.entries(files).map(([path, hash]) => [path, { hash, blob: new Blob([hash]) }]),
  );
}

function project(id: string, files: Record<string, string>, revision = 0): StoredProject {
  return { id, name: id, json: `${id} ${revision}`, files: table(files), revision };
}

it('keeps equal files once, until the last project that has them is deleted', async () => {
  fakeBrowserStorage();
  const storage = createProjectStorage();
  await storage.save(project('a', { 'hero.vrm': 'hero', 'twin.vrm': 'hero', 'a.bvh': 'walk' }));
  await storage.save(project('b', { 'other name.vrm': 'hero' }));
  expect(await storedHashes()).toEqual(['hero', 'walk']);
  const sizes = Object.fromEntries((await storage.list()).map(({ id, bytes }) => [id, bytes]));
  expect(sizes).toEqual({ a: 8, b: 4 });

  await storage.remove('a');
  expect(await storedHashes()).toEqual(['hero']);
  expect(await (await storage.load('b'))?.files.get('other name.vrm')?.blob.text()).toBe('hero');
  await storage.remove('b');
  expect(await storedHashes()).toEqual([]);
});

it("keeps a file for another tab's undo steps, until that tab has gone", async () => {
  const { closeTabs } = fakeBrowserStorage();
  const [here, there] = [createProjectStorage(), createProjectStorage()];
  await there.claim('a', table({ 'a.bvh': 'walk' }));
  await there.save(project('a', { 'a.bvh': 'walk' }));
  await there.save(project('a', {}, 1));
  await here.sweep();
  expect(await storedHashes()).toEqual(['walk']);
  expect(await here.list()).toMatchObject([{ id: 'a', isOpen: true }]);
  expect(await here.remove('a')).toBe(false);

  closeTabs();
  await here.sweep();
  expect(await storedHashes()).toEqual([]);
  expect(await here.list()).toMatchObject([{ id: 'a', isOpen: false }]);
});

it('brings a deleted project back whole for 30 days, and then frees it', async () => {
  fakeBrowserStorage();
  const storage = createProjectStorage();
  const now = vi.spyOn(Date, 'now');
  onTestFinished(() => now.mockRestore());
  const sweepOn = (day: number): Promise<void> => {
    now.mockReturnValue(day * 86_400_000);
    return storage.sweep();
  };
  await sweepOn(0);
  await storage.save(project('a', { 'a.bvh': 'walk' }));
  await storage.trash('a');
  await sweepOn(29);
  expect([await storage.list(), await storage.latestId()]).toEqual([[], undefined]);
  expect(await storage.listDeleted()).toMatchObject([{ id: 'a' }]);

  await storage.restore('a');
  await sweepOn(100);
  expect(await (await storage.load('a'))?.files.get('a.bvh')?.blob.text()).toBe('walk');

  await storage.trash('a');
  await sweepOn(131);
  expect([await storage.listDeleted(), await storedHashes()]).toEqual([[], []]);
});

it('gives up a claim when the tab makes its next', async () => {
  fakeBrowserStorage();
  const [here, there] = [createProjectStorage(), createProjectStorage()];
  await there.save(project('a', {}));
  await Promise.all([there.claim('a', table({})), there.claim('b', table({}))]);
  expect(await here.remove('a')).toBe(true);
});

it('lets one of two saves from the same revision through, and nothing of the other', async () => {
  fakeBrowserStorage();
  const [here, there] = [createProjectStorage(), createProjectStorage()];
  await here.save(project('a', {}));
  const outcomes = await Promise.all([
    here.save(project('a', { 'a.bvh': 'mine' }, 1)),
    there.save(project('a', { 'a.bvh': 'theirs' }, 1)),
  ]);
  expect(outcomes).toEqual([true, false]);
  expect(await storedHashes()).toEqual(['mine']);
  expect(await there.load('a')).toMatchObject({ revision: 2 });
});

it('makes way for a newer release, and then says that one has taken over', async () => {
  fakeBrowserStorage();
  const storage = createProjectStorage();
  await storage.save(project('a', {}));
  const newer = await openDB(DATABASE_NAME, 1000);
  const error = await storage.save(project('a', {}, 1)).catch((thrown) => thrown);
  expect(render(describeStorageError(error))).toMatch(/newer Kasane/);
  expect(await newer.get('projects', 'a')).toMatchObject({ json: 'a 0' });
});
