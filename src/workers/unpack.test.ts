import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { type Unpacked, unpack } from './unpack';

const BVH = 'HIERARCHY\nROOT Hips';
const PROJECT = '{ "kasane": 1, "characters": [{ "model": "hero.bvh" }] }';

function zip(entries: Record<string, string>): Uint8Array<ArrayBuffer> {
  return zipSync(Object.fromEntries(Object.entries(entries).map(([k, v]) => [k, strToU8(v)])));
}

function drop(files: Record<string, BlobPart>): Promise<Unpacked> {
  return unpack(Object.entries(files).map(([path, part]) => ({ path, blob: new Blob([part]) })));
}

describe('unpack', () => {
  it.each(['このモデルはPMX形式です', '【glTF】の使い方'])(
    'does not take the readme %s for a model',
    async (readme) => {
      const { files } = await drop({ 'Model.zip': zip({ 'readme.txt': readme }) });
      expect(files).toMatchObject([{ isAsset: false }]);
    },
  );

  it('tells motions from the other files in a zip, by content first', async () => {
    const { files, problems } = await drop({
      'Takes.ZIP': zip({ 'a/walk.txt': BVH, 'readme.txt': 'Hi', 'meta.json': '{}', 'b.FBX': '?' }),
    });
    expect(problems).toEqual([]);
    expect(files.map(({ path, isAsset }) => [path, isAsset])).toEqual([
      ['Takes/a/walk.txt', true],
      ['Takes/readme.txt', false],
      ['Takes/meta.json', false],
      ['Takes/b.FBX', true],
    ]);
  });

  it('reports a zip that is cut short or empty, and continues with the next file', async () => {
    const cut = zip({ 'walk.bvh': BVH }).slice(0, 30);
    const { files, problems } = await drop({ 'cut.zip': cut, 'none.zip': '', 'run.bvh': BVH });
    expect(problems.map(({ file, code }) => [file, code])).toEqual([
      ['cut.zip', 'damaged'],
      ['none.zip', 'empty'],
    ]);
    expect(files.map(({ path }) => path)).toEqual(['run.bvh']);
  });

  it('opens a project under any extension, and names it after its file', async () => {
    const archive = await drop({
      'Medley.zip': zip({ 'p.kasane.json': PROJECT, 'hero.bvh': BVH }),
    });
    expect(archive.opened?.project.name).toBe('Medley');
    expect([...(archive.opened?.files.keys() ?? [])]).toEqual(['hero.bvh']);
    const loose = await drop({ 'Idle.json': PROJECT });
    expect(loose.opened?.project.name).toBe('Idle');
  });

  it('recognises a project that was saved as UTF-16', async () => {
    const little = Buffer.from(`\ufeff${PROJECT}`, 'utf16le');
    for (const bytes of [little, little.subarray(2), Buffer.from(little).swap16()]) {
      expect((await drop({ 'Idle.json': bytes })).opened?.project.name).toBe('Idle');
    }
  });

  it('gives equal content the same hash', async () => {
    const { files } = await drop({ 'a.bvh': BVH, 'b.bvh': BVH, 'c.bvh': `${BVH} ` });
    const [a, b, c] = files.map(({ content }) => content.hash);
    expect(a).toBe(b);
    expect(a).not.toBe(c);
  });
});
