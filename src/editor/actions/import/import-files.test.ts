import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { buildClipLibrary } from '../../../testing/clip-library';
import { corpusPath, hasCorpus } from '../../../testing/corpus';
import {
  asDropped,
  type FileContents,
  type HeadlessEditor,
  openHeadless,
  sampleBytes,
} from '../../../testing/editor';
import { buildTone } from '../../../testing/media';
import { MIXAMO_PNG as PNG } from '../../../testing/mixamo';
import { buildPmx, legBones } from '../../../testing/mmd-pmx';
import { Cancelled } from '../../../workers/client';
import { importFiles } from './import-files';
import { importInPlaceOf } from './replace';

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

async function dropped(files: FileContents): Promise<HeadlessEditor> {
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
    expect(editor.said()).toEqual([': In the cast: ミク.pmx.']);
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
    expect(editor.said()).toEqual([': In the cast: HERO.PMX.']);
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
    expect(editor.said()).toEqual([
      ': In the cast: m.pmx.',
      expect.stringMatching(/^m\.pmx: .*skin\.png, hair\.png/),
    ]);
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

  it.skipIf(!hasCorpus)('completes a COLLADA model with a texture that comes later', async () => {
    const cowboy = (name: string): Uint8Array => readFileSync(corpusPath(`models/cowboy/${name}`));
    const editor = await dropped({ 'model.dae': cowboy('model.dae') });
    expect(character(editor)).toMatchObject({ missing: [expect.stringContaining('Texture.png')] });
    await editor.drop({ 'CHARACTER TEXTURE.PNG': cowboy('diffuse.png') });
    expect(character(editor)).toMatchObject({ uses: ['CHARACTER TEXTURE.PNG'], missing: [] });
  });

  it('keeps both of two different files that have one name', async () => {
    const editor = await dropped({ 'take.vrma': sampleBytes('run.vrma') });
    await editor.drop({ 'take.vrma': sampleBytes('bow.vrma') });
    expect(editor.content.getState().files).toMatchObject({
      'take.vrma': { clips: [{ name: 'Run' }] },
      'take (2).vrma': { clips: [{ name: 'Bow' }] },
    });
  });

  it('keeps a texture that is dropped before its model', async () => {
    const editor = await dropped({ 'skin.png': PNG });
    expect(editor.said()).toEqual([
      ': Set aside until the rest of the model is dropped: skin.png.',
    ]);
    await editor.drop({ 'walk.vrma': WALK });
    await editor.drop({ 'm.pmx': model('tex/skin.png') });
    expect(character(editor)).toMatchObject({ uses: ['skin.png'], missing: [] });
  });

  it.each([
    ['set.gltf', 'set.bin'],
    ['set.bin', 'set.gltf'],
  ])('takes %s and then %s', async (...order) => {
    const json = JSON.parse(Buffer.from(buildClipLibrary(['Jog'])).toString());
    const bin = Buffer.from(json.buffers[0].uri.split(',')[1], 'base64');
    json.buffers[0].uri = 'set.bin';
    const halves: FileContents = { 'set.gltf': JSON.stringify(json), 'set.bin': bin };
    const editor = await dropped({ 'm.pmx': model() });
    for (const path of order) await editor.drop({ [path]: halves[path] });
    expect(editor.content.getState().files['set.gltf']).toMatchObject({ uses: ['set.bin'] });
    expect(editor.said().join()).not.toContain('which was not found');
  });

  it('takes a texture that is dropped while its model is still being read', async () => {
    const editor = await openHeadless();
    const reading = importFiles(editor, asDropped({ 'm.pmx': model('skin.png') }));
    await Promise.all([reading, editor.drop({ 'skin.png': PNG })]);
    expect(character(editor)).toMatchObject({ uses: ['skin.png'], missing: [] });
  });

  it('adds nothing if the worker is stopped while the page decodes a sound', async () => {
    const editor = await openHeadless();
    await editor.settle();
    const before = editor.project();
    const { run } = editor.worker;
    const stopped = (): Promise<void> => Promise.reject(new Cancelled());
    editor.worker.run = (label, job) =>
      run(label, (engine) => {
        const own = Object.create(engine);
        return job(own, () => Object.assign(own, { setFiles: stopped }));
      });
    await editor.drop({ 'song.wav': buildTone(0.1, () => 0) });
    expect(editor.project()).toBe(before);
  });

  it.each(['constructor', '__proto__'])('keeps a file that is named %s', async (name) => {
    const editor = await dropped({ [name]: WALK });
    expect(Object.keys(editor.project().files)).toContain(`${name} (2)`);
    expect(editor.content.getState().cast[0]?.evaluator.durationSeconds).toBeGreaterThan(0);
    expect(editor.said()).toEqual([`: On the timeline: ${name} (2).`]);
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
});

describe('a project and its files', () => {
  function projectOf(...files: string[]): string {
    const layers = [{ strips: files.map((file) => ({ file })) }];
    return JSON.stringify({ kasane: 1, characters: [{ model: 'h.pmx', layers }] });
  }
  const played = (editor: HeadlessEditor): unknown[] =>
    editor.project().characters[0].layers[0].strips.map(({ file }) => file);

  it('opens from the folder that holds them', async () => {
    const editor = await dropped({
      'Job/a.kasane.json': projectOf('takes/walk.vrma'),
      'Job/h.pmx': model(),
      'Job/takes/walk.vrma': WALK,
    });
    expect(Object.keys(editor.content.getState().files)).toEqual(['h.pmx', 'takes/walk.vrma']);
    expect(editor.said()).toEqual([]);
  });

  it('opens as it was saved, and only lists what else lies in that folder', async () => {
    const editor = await dropped({
      'Job/a.kasane.json': projectOf('walk.vrma'),
      'Job/h.pmx': model('skin.png'),
      'Job/walk.vrma': WALK,
      'Job/other.vrm': sampleBytes('mannequin.vrm'),
      'Job/demo.wav': buildTone(0.1, () => 0),
    });
    expect(editor.project()).toMatchObject({ characters: [{ model: 'h.pmx' }], sounds: [] });
    expect(Object.keys(editor.project().files)).toEqual(['Job/other.vrm', 'Job/demo.wav']);
    expect(editor.said()).toEqual([
      ': Added to the library: other.vrm, demo.wav.',
      expect.stringMatching(/^h\.pmx: .*skin\.png/),
    ]);
  });

  it('asks for a missing file by name, and plays its strip once it is dropped', async () => {
    const json = projectOf('../takes/walk.vrma');
    const editor = await dropped({ 'a.kasane.json': json, 'h.pmx': sampleBytes('mannequin.vrm') });
    expect(editor.said()).toEqual([': Drop the files that this project needs: walk.vrma.']);
    await editor.drop({ 'walk.vrma': WALK });
    expect(played(editor)).toEqual(['../takes/walk.vrma']);
    // The sample's walk lasts 30 frames.
    expect(editor.content.getState().cast[0]?.evaluator.durationSeconds).toBeCloseTo(1);
    expect(editor.said().join()).not.toContain('needs');
  });

  it('locates a missing file among several that were picked, and names those left over', async () => {
    const editor = await dropped({ 'a.kasane.json': projectOf('a.vrma', 'b.vrma') });
    const picked = { 'a.vrma': WALK, 'b.vrma': sampleBytes('bow.vrma'), 'c.vrma': WALK };
    await importInPlaceOf(editor, 'b.vrma', asDropped(picked));
    expect(played(editor)).toEqual(['a.vrma', 'b.vrma']);
    expect(editor.said()).toEqual([
      ': Only one file can take its place. These were not added: c.vrma.',
      ': Drop the files that this project needs: h.pmx.',
    ]);
  });

  it('puts the file of another name in the place of a missing one, not a second missing one', async () => {
    const editor = await dropped({ 'a.kasane.json': projectOf('a.vrma', 'b.vrma') });
    await importInPlaceOf(editor, 'b.vrma', asDropped({ 'a.vrma': WALK, 'c.vrma': WALK }));
    expect(played(editor)).toEqual(['a.vrma', 'c.vrma']);
  });
});
