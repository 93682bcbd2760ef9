import { strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { readArchive } from './archive';

const projectJson = (...files: string[]) => {
  const layers = [{ strips: files.map((file) => ({ file })) }];
  return strToU8(JSON.stringify({ kasane: 1, characters: [{ model: 'hero.glb', layers }] }));
};
const open = (entries: Record<string, Uint8Array>) => readArchive(zipSync(entries), 'a.kasane');
const [ONE, TWO] = [Uint8Array.of(1), Uint8Array.of(2)];

it.each([
  ['letter case', 'takes/walk.bvh', 'Takes/Walk.BVH'],
  ['Unicode form', 'ダンス.bvh'.normalize('NFC'), 'ダンス.bvh'.normalize('NFD')],
])('finds a file whose entry differs in %s', async (_, path, entry) => {
  const { files } = await open({ 'd/p.kasane.json': projectJson(path), [`d/${entry}`]: ONE });
  expect([...files]).toEqual([[path, ONE]]);
});

it('finds a file whose Shift_JIS name is also GBK', async () => {
  const zip = Buffer.from(zipSync({ 'p.kasane.json': projectJson('ﾀﾞﾝｽ.vmd'), '####.vmd': ONE }));
  zip.write('c0deddbd', zip.lastIndexOf('####'), 'hex');
  expect([...(await readArchive(zip, 'a.kasane')).files]).toEqual([['ﾀﾞﾝｽ.vmd', ONE]]);
});

it('prefers the exact name, and never takes a file from another folder', async () => {
  const json = projectJson('walk.bvh', 'new/run.bvh');
  const { files } = await open({
    'p.kasane.json': json,
    'walk.bvh': ONE,
    'WALK.bvh': TWO,
    'old/run.bvh': TWO,
  });
  expect(files.get('walk.bvh')).toEqual(ONE);
  expect(files.has('new/run.bvh')).toBe(false);
});

it('names both projects of a zip that holds two', async () => {
  await expect(
    open({ 'a old.kasane.json': projectJson(), 'a.kasane.json': projectJson() }),
  ).rejects.toThrow(/a\.kasane: .*a old\.kasane\.json.*a\.kasane\.json/);
});

it.each([
  ['project.kasane.json', 'other.kasane.json'],
  ['a.kasane.json', 'backup/a.kasane.json'],
])('opens %s beside %s', async (own, other) => {
  const { project } = await open({
    [other]: projectJson('old.bvh'),
    [own]: projectJson('new.bvh'),
  });
  expect(project.characters[0].layers[0].strips[0].file).toBe('new.bvh');
});
