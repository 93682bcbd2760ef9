import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { text } from '../../base/text';
import { readArchive } from '../../project/archive';
import { bytesOf } from '../../project/file-table';
import { type HeadlessEditor, openHeadless, sampleBytes } from '../../testing/editor';
import { fakeBrowserStorage, storedHashes } from '../../testing/storage';
import { type Autosave, snapshot, startAutosave } from './autosave';
import { downloadArchive } from './download';
import { openBlank, openStored, resume } from './open';
import { catchUp } from './other-tabs';
import { deleteStored, duplicateStored, renameStored } from './stored';

type Tab = HeadlessEditor &
  Autosave & { rename(name: string): void; edit(changes: object): void; id(): string };

/** A new tab, or with the `settings` of an old one, that tab after a reload. */
async function openTab(settings = new Map<string, string>()): Promise<Tab> {
  vi.stubGlobal('sessionStorage', undefined);
  const editor = await openHeadless();
  vi.stubGlobal('sessionStorage', {
    getItem: (key: string) => settings.get(key) ?? null,
    setItem: (key: string, value: string) => settings.set(key, value),
  });
  const autosave = startAutosave(editor);
  await resume(editor);
  await editor.settle();
  const { commit } = editor.document.getState();
  return {
    ...editor,
    ...autosave,
    rename: (name) => commit(text`Rename project`, { ...editor.project(), name }),
    edit: (changes) => commit(text`Change project`, { ...editor.project(), ...changes }),
    id: () => editor.session.getState().id,
  };
}

/** Two tabs on one stored project. */
async function openTwice(name: string): Promise<[Tab, Tab]> {
  fakeBrowserStorage();
  const first = await openTab();
  first.rename(name);
  await first.flush();
  return [first, await openTab()];
}

async function storedNames({ storage }: Tab): Promise<string[]> {
  return (await storage.list()).map(({ name }) => name).sort();
}

/** The archives that the running test downloads. */
function catchDownloads(): Blob[] {
  const blobs: Blob[] = [];
  vi.stubGlobal('document', { createElement: () => ({ click() {} }) });
  const spy = vi.spyOn(URL, 'createObjectURL');
  spy.mockImplementation((blob) => `blob:${blobs.push(blob as Blob)}`);
  onTestFinished(() => spy.mockRestore());
  return blobs;
}

function fillTheDisk({ storage }: Tab): { mockRestore(): void } {
  return vi.spyOn(storage, 'save').mockRejectedValue(new DOMException('', 'QuotaExceededError'));
}

/** A tab whose saves land at once, and whose timers run only when the test says. */
async function openOnFakeClock() {
  fakeBrowserStorage();
  const tab = await openTab();
  const save = vi.spyOn(tab.storage, 'save').mockResolvedValue(true);
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  return { tab, save };
}

describe('autosave', () => {
  it('is never half a second behind a steady run of edits', async () => {
    const { tab, save } = await openOnFakeClock();
    for (let milliseconds = 0; milliseconds < 5000; milliseconds += 50) {
      tab.rename(String(milliseconds));
      await vi.advanceTimersByTimeAsync(50);
      expect(Number(save.mock.lastCall?.[0].name ?? 0)).toBeGreaterThan(milliseconds - 500);
    }
  });

  it('keeps up when the browser runs no timer between the edits', async () => {
    const { tab, save } = await openOnFakeClock();
    const now = vi.spyOn(performance, 'now');
    for (let milliseconds = 0; milliseconds <= 300; milliseconds += 50) {
      now.mockReturnValue(milliseconds);
      tab.rename(String(milliseconds));
      await vi.advanceTimersByTimeAsync(0);
    }
    expect(save.mock.calls.map(([{ name }]) => name)).toEqual(['300']);
  });

  it('says that a write is late from when an edit overtakes it until it lands', async () => {
    const { tab, save } = await openOnFakeClock();
    save.mockImplementationOnce(() => new Promise((land) => setTimeout(land, 1000, true)));
    tab.rename('One');
    await vi.advanceTimersByTimeAsync(500);
    expect(tab.session.getState().isWriteLate).toBe(false);
    tab.rename('Two');
    expect(tab.session.getState().isWriteLate).toBe(true);
    await vi.advanceTimersByTimeAsync(1000);
    expect(tab.session.getState()).toMatchObject({ isWriteLate: false, save: 'saved' });
  });

  it('skips to the newest change when the disk is slower than the edits', async () => {
    fakeBrowserStorage();
    const tab = await openTab();
    const save = vi.spyOn(tab.storage, 'save');
    for (const name of ['One', 'Two', 'Three']) {
      tab.rename(name);
      void tab.flush();
    }
    await tab.flush();
    expect(save.mock.calls.map(([{ name }]) => name)).toEqual(['Three']);
    expect(tab.session.getState().save).toBe('saved');
    expect(tab.isAtRisk()).toBe(false);
  });

  it('saves the change made just before another project is opened', async () => {
    fakeBrowserStorage();
    const tab = await openTab();
    tab.rename('Last word');
    await openBlank(tab);
    await tab.flush();
    expect(await storedNames(tab)).toEqual(['Last word']);
    expect(tab.session.getState().save).toBe('untouched');
  });

  it('gives the tab that saves second a copy, and goes on saving both', async () => {
    const [first, second] = await openTwice('Shared');
    for (const round of [1, 2]) {
      for (const [i, tab] of [second, first].entries()) {
        tab.rename(`${'AB'[i]}${round}`);
        await tab.flush();
      }
    }
    expect(await storedNames(first)).toEqual(['A2', 'B2']);
    expect(first.said()).toEqual([expect.stringContaining('Another tab')]);
    expect(second.said()).toEqual([]);
  });

  it("shows another tab's changes, and then saves on as the same project", async () => {
    const [first, second] = await openTwice('Shared');
    first.transport.setState({ time: 2 });
    second.edit({ fps: 60 });
    await second.flush();
    await catchUp(first);
    expect(first.project().fps).toBe(60);
    expect(first.transport.getState().time).toBe(2);
    first.edit({ duration: 9 });
    await first.flush();
    await catchUp(second);
    expect(second.project()).toMatchObject({ fps: 60, duration: 9 });
    expect(await storedNames(first)).toEqual(['Shared']);
  });

  it("keeps an unsaved change over another tab's, in a copy with a name of its own", async () => {
    const [first, second] = await openTwice('Shared');
    second.edit({ fps: 60 });
    await second.flush();
    first.edit({ duration: 9 });
    await catchUp(first);
    await first.flush();
    expect(first.project()).toMatchObject({ name: 'Shared copy', fps: 30, duration: 9 });
    expect(await storedNames(first)).toEqual(['Shared', 'Shared copy']);
    first.document.getState().undo();
    expect(first.project().name).toBe('Shared copy');
    expect(first.project().duration).toBeUndefined();
  });

  it('keeps a removed file while undo can bring it back, and frees it afterwards', async () => {
    fakeBrowserStorage();
    const tab = await openTab();
    await tab.drop({ 'walk.vrma': sampleBytes('walk.vrma') });
    await tab.drop({ 'bow.vrma': sampleBytes('bow.vrma') });
    await tab.flush();
    tab.document.getState().undo();
    await tab.settle();
    await tab.flush();
    await tab.storage.sweep();
    expect((await tab.storage.load(tab.id()))?.files.has('bow.vrma')).toBe(false);
    expect(await storedHashes()).toHaveLength(3);

    await openBlank(tab);
    await vi.waitUntil(async () => (await storedHashes()).length === 2, 60_000);
  });
});

describe('a full disk', () => {
  it('is reported once, and the download has the newest change', async () => {
    fakeBrowserStorage();
    const tab = await openTab();
    const downloads = catchDownloads();
    fillTheDisk(tab);
    for (const name of ['Early', 'Late']) {
      tab.rename(name);
      await tab.flush();
    }
    expect(tab.said()).toEqual([expect.stringContaining('storage is full')]);
    expect(tab.isAtRisk()).toBe(true);
    tab.notices.getState().notices[0].offer?.run();
    await vi.waitUntil(() => !tab.isAtRisk(), 60_000);
    expect((await readArchive(await bytesOf(downloads[0]), '')).project.name).toBe('Late');
  });

  it('does not lose a project that is left unsaved, once there is room', async () => {
    fakeBrowserStorage();
    const tab = await openTab();
    const full = fillTheDisk(tab);
    tab.rename('Left behind');
    await tab.flush();
    tab.notices.setState({ notices: [] });
    await openBlank(tab);
    await tab.flush();
    expect(tab.said()).toEqual([expect.stringMatching(/^Left behind: .*not saved/)]);
    full.mockRestore();
    await tab.flush();
    expect(await storedNames(tab)).toEqual(['Left behind']);
    expect(tab.said()).toEqual([]);
  });
});

describe('stored projects', () => {
  it('are renamed, duplicated and deleted without being opened', async () => {
    fakeBrowserStorage();
    const tab = await openTab();
    tab.rename('Dance');
    const id = tab.id();
    await tab.flush();
    await expect(deleteStored(tab, id)).rejects.toThrow(/every tab/);
    await openBlank(tab);
    const hashes = await storedHashes();
    await duplicateStored(tab, id);
    await duplicateStored(tab, id);
    await renameStored(tab, id, 'Waltz');
    expect(await storedNames(tab)).toEqual(['Dance copy', 'Dance copy 2', 'Waltz']);
    await openStored(tab, id);
    expect(tab.project().name).toBe('Waltz');
    await openBlank(tab);
    await vi.waitFor(() => deleteStored(tab, id), 60_000);
    expect(await storedNames(tab)).toEqual(['Dance copy', 'Dance copy 2']);
    expect(await storedHashes()).toEqual(hashes);
  });

  it('start with hair and cloth previewed, whatever the last project had', async () => {
    fakeBrowserStorage();
    const tab = await openTab();
    tab.preferences.setState({ previewPhysics: false });
    await openBlank(tab);
    expect(tab.preferences.getState().previewPhysics).toBe(true);
  });

  it.each([
    ['{ "kasane": 1, "charac', /not valid JSON/],
    ['{ "kasane": 99, "characters": [] }', /newer Kasane/],
  ])('that read %s are kept as they are', async (json, cause) => {
    fakeBrowserStorage();
    const odd = { id: 'odd', name: 'Odd', json, files: new Map(), revision: 0 };
    await (await openTab()).storage.save(odd);
    const tab = await openTab();
    expect(tab.said()).toEqual([expect.stringMatching(cause)]);
    tab.rename('Meanwhile');
    await tab.flush();
    await expect(renameStored(tab, 'odd', 'Other')).rejects.toThrow(cause);
    expect(await tab.storage.load('odd')).toEqual({ ...odd, revision: 1 });
  });

  it('are not opened again unasked if the tab died while reading their files', async () => {
    fakeBrowserStorage();
    const settings = new Map<string, string>();
    const tab = await openTab(settings);
    await tab.drop({ 'Heavy.vrma': sampleBytes('walk.vrma') });
    await tab.flush();
    const id = tab.id();
    expect((await openTab(new Map(settings))).project().name).toBe('Heavy');

    const dying = await openTab(settings);
    await openBlank(dying);
    await dying.settle();
    vi.spyOn(dying.worker, 'run').mockReturnValue(new Promise(() => {}));
    await openStored(dying, id);
    const reloaded = await openTab(settings);
    expect(reloaded.project().name).toBe('Sample');
    expect(reloaded.said()).toEqual([expect.stringMatching(/^Heavy: The tab stopped/)]);
  });
});

it('downloads all that can be read when a file cannot', async () => {
  fakeBrowserStorage();
  const tab = await openTab();
  const downloads = catchDownloads();
  const project = snapshot(tab);
  const blob = new Blob([]);
  blob.arrayBuffer = () => Promise.reject(new DOMException('', 'NotReadableError'));
  const files = new Map(project.files).set('gone.bvh', { hash: 'gone', blob });
  await downloadArchive(tab, { ...project, files });
  const archive = await readArchive(await bytesOf(downloads[0]), '');
  expect([...archive.files.keys()]).toEqual([...project.files.keys()]);
  expect(tab.said()).toEqual([expect.stringContaining('gone.bvh')]);
});
