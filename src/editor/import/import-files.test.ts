import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { type Files, type HeadlessEditor, openHeadless, sampleBytes } from '../../testing/editor';
import { MIXAMO_PNG as PNG } from '../../testing/mixamo';
import { buildPmx, legBones } from '../../testing/mmd-pmx';

const WALK = sampleBytes('walk.vrma');

function model(...textures: string[]): Uint8Array {
  return buildPmx({
    bones: legBones(),
    vertices: [0, 1, 2].map((x) => ({ position: [x, x * x, 0], bones: [0] })),
    indices: [0, 1, 2],
    textures,
    materials: textures.map((_, texture) => ({ indexCount: texture === 0 ? 3 : 0, texture })),
  });
}

/** A zip whose names are these bytes, not flagged as UTF-8, as Japanese Windows writes them. */
function legacyZip(entries: [hexName: string, content: Uint8Array][]): Uint8Array {
  const standIns = entries.map(([hex], i) => String(i).padStart(hex.length / 2, '#'));
  const zip = Buffer.from(zipSync(Object.fromEntries(standIns.map((n, i) => [n, entries[i][1]]))));
  for (const [i, name] of standIns.entries()) {
    for (let at = zip.indexOf(name); at >= 0; at = zip.indexOf(name)) {
      zip.write(entries[i][0], at, 'hex');
    }
  }
  return zip;
}

async function dropped(files: Files): Promise<HeadlessEditor> {
  const editor = await openHeadless();
  await editor.drop(files);
  return editor;
}

function character(editor: HeadlessEditor): object {
  return editor.content.getState().files[editor.project().characters[0].model];
}

describe('files as people have them', () => {
  it('finds the texture of a model in a zip with Shift_JIS names', async () => {
    // ミク.pmx and 表情/ソ.png. The second bytes of 表 and ソ are backslashes.
    const zip = legacyZip([
      ['837e834e2e706d78', model('表情\\ソ.png')],
      ['955c8fee2f835c2e706e67', PNG],
    ]);
    const editor = await dropped({ 'm.zip': zip });
    expect(character(editor)).toMatchObject({ path: 'm/ミク.pmx', uses: ['m/表情/ソ.png'] });
    expect(editor.said()).toEqual([]);
  });

  it('keeps a UTF-8 name whose letters could pass for Shift_JIS bytes', async () => {
    const zip = zipSync({ 'Début.pmx': model('a.png'), 'a.png': PNG });
    expect(character(await dropped({ 'm.zip': zip }))).toMatchObject({ path: 'm/Début.pmx' });
  });

  it.each([
    ['backslashes', 'tex\\skin.png', 'M/tex/skin.png'],
    ['another letter case', 'Tex/SKIN.PNG', 'M/tex/skin.png'],
    ['percent escapes', 'tex/my%20%E8%82%8C.png', 'M/tex/my 肌.png'],
    ['a Windows path', 'C:\\Users\\ann\\tex\\skin.png', 'M/tex/skin.png'],
    ['a Unix path', '/home/ann/skin.png', 'M/tex/skin.png'],
    ['a file URL', 'file:///D:/work/my%20skin.png', 'M/my skin.png'],
    ['a way out of the folder', '..\\..\\sourceimages\\skin.png', 'M/skin.png'],
    ['a name that macOS has decomposed', 'ガ.png', 'M/カ\u3099.png'],
  ])('finds a texture that is named with %s', async (_, reference, path) => {
    const editor = await dropped({ 'M/HERO.PMX': model(reference), [path]: PNG });
    expect(character(editor)).toMatchObject({ path: 'M/HERO.PMX', uses: [path], missing: [] });
    expect(editor.said()).toEqual([]);
  });

  it('gives each of two models the texture from its own folder', async () => {
    const files = { 'a/m.pmx': model('C:\\skin.png'), 'b/m.pmx': model('C:\\skin.png') };
    const editor = await dropped({ ...files, 'a/t/skin.png': PNG, 'b/t/skin.png': PNG });
    expect(editor.content.getState().files).toMatchObject({
      'a/m.pmx': { uses: ['a/t/skin.png'] },
      'b/m.pmx': { uses: ['b/t/skin.png'] },
    });
  });

  it('warns of missing textures, and takes them one by one without an undo step', async () => {
    const editor = await dropped({ 'm.pmx': model('tex\\skin.png', 'tex\\hair.png') });
    expect(editor.said()).toEqual([expect.stringMatching(/^m\.pmx: .*skin\.png, hair\.png/)]);
    const before = editor.project();
    await editor.drop({ 'SKIN.png': PNG });
    expect(character(editor)).toMatchObject({ missing: ['tex\\hair.png'] });
    await editor.drop({ 'tex.zip': zipSync({ 'hair.png': PNG }) });
    expect(character(editor)).toMatchObject({ missing: [], warnings: [] });
    expect(editor.content.getState().cast[0]?.model.surface).toMatchObject({
      images: [{ bytes: PNG }, { bytes: PNG }],
    });
    expect(editor.project()).toBe(before);
  });

  it('lets content decide the format, of a zip too', async () => {
    const editor = await dropped({
      'hero.fbx': model(),
      walk: WALK,
      'more.dat': zipSync({ 'run.bvh': sampleBytes('run.vrma') }),
    });
    expect(editor.content.getState().files).toMatchObject({
      'hero.fbx': { format: 'pmx' },
      walk: { format: 'vrma' },
      'more/run.bvh': { format: 'vrma' },
    });
  });

  it('names each bad file with its cause, and loads the rest', async () => {
    const locked = zipSync({ 'a.pmx': model() });
    locked[Buffer.from(locked).lastIndexOf('PK\x01\x02') + 8] |= 1;
    const editor = await dropped({
      'locked.zip': locked,
      'set.rar': 'Rar!',
      'pack.zip': zipSync({
        'inner.zip': zipSync({}),
        'readme.txt': strToU8('Hi'),
        'w.vrma': WALK,
      }),
      'cut.pmx': model().subarray(0, 60),
      'none.vmd': '',
      'letter.txt': 'Dear reader',
    });
    expect(editor.said().filter((line) => !line.startsWith(':'))).toEqual(
      [
        /^locked\.zip: .*password/,
        /^set\.rar: .*Unpack it first/,
        /^pack\/inner\.zip: .*Unpack it first/,
        /^cut\.pmx: .+/,
        /^none\.vmd: .*empty/,
        /^letter\.txt: Unsupported/,
      ].map((line) => expect.stringMatching(line)),
    );
    expect(editor.project().characters[0].layers[0].strips).toMatchObject([
      { file: 'pack/w.vrma' },
    ]);
  });

  it('opens a project from the folder that holds its files', async () => {
    const layers = [{ strips: [{ file: 'takes/walk.vrma' }] }];
    const editor = await dropped({
      'Job/a.kasane.json': JSON.stringify({ kasane: 1, characters: [{ model: 'h.vrm', layers }] }),
      'Job/h.vrm': sampleBytes('mannequin.vrm'),
      'Job/takes/walk.vrma': WALK,
    });
    expect(Object.keys(editor.content.getState().files)).toEqual(['h.vrm', 'takes/walk.vrma']);
    expect(editor.said()).toEqual([]);
  });
});
