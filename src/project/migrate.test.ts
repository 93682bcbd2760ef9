import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { openDatabase } from '../storage/database';
import { createProjectStorage } from '../storage/projects';
import { frozenPath, observe, readFrozenAutosave, readFrozenRows } from '../testing/frozen';
import { fakeBrowserStorage } from '../testing/storage';
import { type Archive, readArchive, writeArchive } from './archive';
import { bytesOf } from './file-table';
import { MIGRATIONS, type Migration, migrate } from './migrate';
import { readProject, restoreProject } from './restore';
import { saveProject } from './save';
import { FORMAT_VERSION } from './schema';

const VERSIONS = Array.from({ length: FORMAT_VERSION }, (_, i) => i + 1);

describe('migrate', () => {
  const migrations: Record<number, Migration> = {
    1: ({ rate, ...rest }) => ({ ...rest, fps: rate }),
    2: (project) => Object.assign(project, { fps: Number(project.fps) * 2 }),
  };

  it('runs the migrations from the stored version on, in order, on a copy', () => {
    expect(migrate({ kasane: 1, rate: 15 }, migrations)).toEqual({ kasane: 3, fps: 30 });
    const stored = { kasane: 2, fps: 12 };
    expect(migrate(stored, migrations)).toEqual({ kasane: 3, fps: 24 });
    expect(stored).toEqual({ kasane: 2, fps: 12 });
  });

  it.each([{ kasane: 3 }, { kasane: 0 }, { kasane: '1' }, { kasane: 1.5 }, null])(
    'leaves %j for the schema to reject',
    (stored) => expect(migrate(stored, migrations)).toBe(stored),
  );

  it('has a step from every version but the newest', async () => {
    expect(Object.keys(MIGRATIONS).map(Number)).toEqual(VERSIONS.slice(0, -1));
  });
});

describe('a project of format 1', () => {
  const withLayers = (layers: unknown) => ({ kasane: 1, characters: [{ model: 'a', layers }] });

  it('has fitting off on every strip and cue, and keeps it off when saved', () => {
    const layer = { strips: [{ file: 'a.bvh' }, { start: 2 }], cues: [{ event: 1 }] };
    const saved = saveProject(restoreProject(withLayers([layer, layer])));
    const unfitted = {
      strips: [
        { file: 'a.bvh', fitBody: false },
        { start: 2, fitBody: false },
      ],
      cues: [{ event: 1, fitBody: false }],
    };
    expect(saved).toEqual({ ...withLayers([unfitted, unfitted]), kasane: 2 });
  });

  it('keeps a `fitBody` that was added by hand', () => {
    const { characters } = restoreProject(withLayers([{ strips: [{ fitBody: true }] }]));
    expect(characters[0].layers[0].strips[0].fitBody).toBe(true);
  });

  it.each([
    [[{ strips: [{}, null] }], 'characters[0].layers[0].strips[1] '],
    [[{ strips: [[]] }], 'characters[0].layers[0].strips[0] '],
    [[{ strips: ['a.bvh'] }], 'characters[0].layers[0].strips[0] '],
    [[{ strips: { file: 'a.bvh' } }], 'characters[0].layers[0].strips '],
    [[{}, 7], 'characters[0].layers[1] '],
    [[{ cues: [{}] }], 'characters[0].layers[0].cues[0].event is missing'],
    [[{ strips: [{ fitBody: null }] }], 'characters[0].layers[0].strips[0].fitBody '],
    [[{ strips: [{ fitbody: true }] }], 'Did you mean "fitBody"?'],
  ])('names the fault in %j', (layers, place) => {
    expect(() => restoreProject(withLayers(layers))).toThrow(place);
  });
});

describe.each(VERSIONS)('the frozen project of format %i', (version) => {
  /** Within 0.1 mm, and a hundredth of a degree or so. */
  async function expectAsFrozen(archive: Archive): Promise<void> {
    const [rows, frozen] = [await observe(archive), readFrozenRows(version)];
    expect(rows.map(([label]) => label)).toEqual(frozen.map(([label]) => label));
    const moved = rows.filter(([, ...values], row) => {
      const [, ...was] = frozen[row];
      // A quaternion and its negative are one rotation.
      const differs = (sign: number): boolean =>
        values.some((value, i) => !(Math.abs(value * (i < 3 ? 1 : sign) - was[i]) < 1e-4));
      return differs(1) && differs(-1);
    });
    expect(moved.map(([label]) => label)).toEqual([]);
  }

  const frozenArchive = (): Promise<Archive> =>
    readArchive(readFileSync(frozenPath(version, 'archive.kasane')), 'archive.kasane');

  it('plays from its archive as it did', async () => expectAsFrozen(await frozenArchive()));

  it('loses nothing by being saved again', async () => {
    const archive = await frozenArchive();
    expect(await readArchive(writeArchive(archive), 'again.kasane')).toEqual(archive);
  });

  it('plays from its autosave as it did', async () => {
    fakeBrowserStorage();
    const { databaseVersion, projects, contents } = readFrozenAutosave(version);
    const old = await openDatabase(undefined, databaseVersion);
    for (const record of projects) await old.put('projects', record);
    for (const [hash, bytes] of Object.entries(contents)) {
      await old.put('contents', new Blob([bytes as BlobPart]), hash);
    }
    old.close();

    const storage = createProjectStorage();
    await storage.sweep();
    const stored = await storage.load((await storage.latestId()) ?? '');
    const project = readProject(new TextEncoder().encode(stored?.json), 'autosave');
    const files = new Map<string, Uint8Array>();
    for (const [path, { blob }] of stored?.files ?? []) files.set(path, await bytesOf(blob));
    expect({ project, files }).toEqual(await frozenArchive());
    await expectAsFrozen({ project, files });
  });
});
