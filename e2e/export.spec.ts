import { readFileSync } from 'node:fs';
import { type VRMAnimation, VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import type { Locator } from '@playwright/test';
import { unzipSync } from 'fflate';
import { type KeyframeTrack, Quaternion } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { corpusPath, hasCorpus } from '../src/testing/corpus';
import { FBX_READERS } from '../src/testing/fbx-readers';
import { expectValidGlb, loadGlb, readSaved } from './check-export';
import { boxOf, type EditorPage, expect, test } from './editor-page';
import { userFile, zipFolder } from './files';

test.use({ drawsView: false });

function worstMm(report: string): number {
  return Number(/worst error is ([\d.]+) mm \(.+, frame \d+/.exec(report)?.[1]);
}

async function choose(editor: EditorPage, label: string, option: string): Promise<void> {
  await editor.page.getByRole('combobox', { name: label }).selectOption({ label: option });
}

const ranges = ({ timeline }: EditorPage): Locator =>
  timeline.getByRole('button', { name: /^Range / });

/** Drags along the lane of ranges, between two multiples of the length of the one that is there. */
async function drawRange(editor: EditorPage, from: number, to: number): Promise<void> {
  const box = await boxOf(ranges(editor));
  const { mouse } = editor.page;
  await mouse.move(box.x + from * box.width, box.y + 4);
  await mouse.down();
  await mouse.move(box.x + to * box.width, box.y + 4, { steps: 3 });
  await mouse.up();
}

test('ranges are added and undone, and each exports as its own file', async ({ editor, page }) => {
  await editor.open();
  await page.keyboard.press('Shift+R');
  await editor.type('Name', 'Second');
  await editor.type('End', 60);
  await editor.type('Start', 30);
  await editor.button('Add a named range').click();
  await editor.type('Name', 'First');
  await editor.type('Start', 0);
  await editor.type('End', 15);
  await page.keyboard.press('Delete');
  await expect(ranges(editor)).toHaveCount(1);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(ranges(editor)).toHaveText(['Second', 'First']);

  await editor.openExport('BVH');
  await editor.type('Authors', 'Ada, Grace');
  await expect(editor.exportDialog).toContainText('no place for credits');
  await editor.exportDialog.getByLabel('Name').fill('moves');
  await expect(editor.exportDialog).toContainText('2 clips, 1.50 s, 47 frames');
  const files = Object.entries(unzipSync((await editor.finishExport()).bytes));
  expect(
    files.map(([name, bytes]) => [name, /Frames: \d+/.exec(`${Buffer.from(bytes)}`)?.[0]]),
  ).toEqual([
    ['moves_Second.bvh', 'Frames: 31'],
    ['moves_First.bvh', 'Frames: 16'],
  ]);
  expect(readSaved(await editor.saveArchive()).project).toMatchObject({
    ranges: [
      { name: 'Second', start: 1, end: 2 },
      { name: 'First', start: 0, end: 0.5 },
    ],
    credits: { authors: ['Ada', 'Grace'] },
  });
});

test('clips that are selected in the library export as a set', async ({ editor, page }) => {
  await editor.open();
  const row = (file: string): Locator => editor.library.getByTitle(new RegExp(`${file}\\.vrma$`));
  await row('walk').click();
  await row('bow').click({ modifiers: ['ControlOrMeta'] });
  await row('walk').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Export as a set of clips…' }).click();
  await expect(editor.exportDialog).toContainText('2 clips');
  await choose(editor, 'Root motion', 'On a root node');
  await editor.snap('set-dialog');
  const { animations } = await loadGlb((await editor.finishExport()).bytes);
  expect(
    animations.map(({ name, userData }) => [name, userData.loop, userData.speed > 0.5]),
  ).toEqual([
    ['Walk', true, true],
    ['Bow', false, false],
  ]);
});

test('the Unity preset exports the sample as model@clip files', async ({ editor, page }) => {
  await editor.open();
  await page.keyboard.press('Shift+R');
  await editor.type('Name', 'Walk');
  await editor.type('End', 20);
  await editor.openExport('GLB');
  await choose(editor, 'Preset', 'Unity');
  await expect(editor.exportDialog.getByRole('radio', { name: /^FBX/ })).toBeChecked();
  await editor.exportDialog.getByLabel('Name').fill('hero');
  await editor.snap('export-preset');
  const { bytes, report } = await editor.finishExport();
  expect(worstMm(report)).toBeLessThanOrEqual(1);
  const files = unzipSync(bytes);
  expect(Object.keys(files)).toEqual(['hero.fbx', 'hero@Walk.fbx', 'hero.events.json']);
  const clip = await FBX_READERS.sdk({ name: 'hero@Walk.fbx', bytes: files['hero@Walk.fbx'] });
  expect(clip.animations.map(({ name }) => name)).toEqual(['Walk']);
});

test('a cancelled export downloads nothing, and settings are remembered', async ({
  editor,
  page,
}) => {
  await editor.open();
  const downloads: string[] = [];
  page.on('download', (download) => downloads.push(download.suggestedFilename()));
  await editor.type('Length', 100_000);
  await editor.openExport('glTF');
  await expect(page.getByLabel('Tolerance')).toHaveValue('1');
  await editor.type('Tolerance', 2);
  await editor.button('Export glTF').click();
  await expect(editor.exportDialog.getByRole('progressbar')).toHaveAttribute('value', /^0\.\d/);
  await editor.exportDialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(editor.button('Export glTF')).toBeVisible();
  await editor.button('Close').click();

  await editor.type('Length', 30);
  await editor.button('Export').click();
  await expect(page.getByLabel('Tolerance')).toHaveValue('2');
  const { path, report } = await editor.finishExport();
  expect(worstMm(report)).toBeLessThanOrEqual(2);
  expect(downloads).toEqual([expect.stringMatching(/\.gltf$/)]);
  await expectValidGlb(readFileSync(path));
});

test.describe('with real files', () => {
  test.skip(!hasCorpus, 'There is no corpus.');

  test('a VTuber makes a seamless idle with one arm moving, as VRMA', async ({ editor, page }) => {
    await editor.open();
    await editor.drop(
      corpusPath('models/godette/Godette_vrm_v4.vrm'),
      corpusPath('motions/vrma/idle_loop.vrma'),
    );
    await editor.drop(corpusPath('motions/fbx/pab_crossarms.fbx'));
    await editor.dragClip('crossarms');
    await editor.maskTopLayer('Right arm');

    await editor.openExport('VRMA');
    await expect(page.getByLabel('Authors')).toHaveValue(/SirRichard94/);
    await editor.exportDialog.getByRole('switch', { name: 'Loop' }).click();
    await editor.exportDialog.getByRole('switch', { name: 'Recentre' }).click();
    await editor.snap('vrma-dialog');
    const { bytes, report } = await editor.finishExport();
    expect(worstMm(report)).toBeLessThanOrEqual(1);
    await expectValidGlb(bytes);

    const loader = new GLTFLoader().register((parser) => new VRMAnimationLoaderPlugin(parser));
    const gltf = await loader.parseAsync(new Uint8Array(bytes).buffer, '');
    const [{ duration, humanoidTracks }]: VRMAnimation[] = gltf.userData.vrmAnimations;
    const turnTo = ({ values }: KeyframeTrack, key: number): number =>
      new Quaternion()
        .fromArray(values)
        .normalize()
        .angleTo(new Quaternion().fromArray(values, 4 * key).normalize());
    const swing = (track?: KeyframeTrack): number =>
      track ? Math.max(...[...track.times.keys()].map((key) => turnTo(track, key))) : Number.NaN;
    expect(duration).toBeCloseTo(10.375, 2);
    for (const track of humanoidTracks.rotation.values()) {
      expect(turnTo(track, track.times.length - 1)).toBeLessThan(1e-3);
    }
    expect(swing(humanoidTracks.rotation.get('rightLowerArm'))).toBeGreaterThan(0.8);
    expect(swing(humanoidTracks.rotation.get('leftLowerArm'))).toBeLessThan(0.3);
    expect(gltf.asset.copyright).toContain('SirRichard94');
  });

  test('an MMD creator joins two motions under a face, as VMD', async ({ editor }) => {
    await editor.open();
    await editor.drop(
      userFile('gene.zip', zipFolder(corpusPath('models/gene'))),
      corpusPath('motions/vmd/wavefile_v2.vmd'),
      corpusPath('motions/vmd/run_H01_f0-24.vmd'),
      corpusPath('motions/vmd/gene_02_laugh.vmd'),
    );
    await editor.strip('wavefile_v2').click();
    await editor.type('Out', 240);
    await editor.dragClip('run_H01_f0-24', { strip: 'wavefile_v2', share: 0.95 });
    await editor.type('Start', 228);
    await editor.type('Repeat', 3);
    await expect(editor.timeline.getByLabel(/^Blend into run_H01/)).toBeVisible();
    await editor.dragClip('gene_02_laugh');
    await editor.type('Start', 0);
    await editor.maskTopLayer('Face');

    await editor.openExport('VMD');
    await expect(editor.exportDialog).toContainText('10.00 s, 301 frames');
    const { bytes, report } = await editor.finishExport();
    expect(worstMm(report)).toBeLessThanOrEqual(6);

    // The layout is the format's own: a header, then counted bone keys and morph keys.
    const file = Buffer.from(bytes);
    const boneCount = file.readUInt32LE(50);
    const keys = Array.from({ length: boneCount }, (_, i) => 54 + 111 * i);
    const nameAt = (o: number): string =>
      new TextDecoder('shift_jis').decode(file.subarray(o, o + 15)).split('\0')[0];
    expect(file.toString('latin1', 0, 25)).toBe('Vocaloid Motion Data 0002');
    expect(keys.map(nameAt)).toEqual(expect.arrayContaining(['センター', '左足ＩＫ', '右ひじ']));
    expect(Math.max(...keys.map((o) => file.readUInt32LE(o + 15)))).toBe(300);
    expect(file.readUInt32LE(54 + 111 * boneCount)).toBeGreaterThan(10);
    expect(report).toContain(`Bone keys: ${boneCount.toLocaleString('en')}`);
  });

  test('a game developer cuts run-and-shoot clips into one GLB', async ({ editor, page }) => {
    const model = corpusPath('models/quaternius-ual/AnimationLibrary_Godot_Standard');
    await editor.open();
    await editor.drop(`${model}.bin`, `${model}.gltf`);
    await editor.strips.click();
    await page.keyboard.press('Delete');
    await editor.library.getByLabel('Search clips').fill('jog fwd');
    await editor.row('Jog_Fwd_Loop').dblclick();
    await editor.type('Repeat', 4);
    await editor.dragClip('Pistol_Shoot');
    await editor.maskTopLayer('Upper body');

    await editor.button('Add a named range').click();
    await editor.type('Name', 'RunShoot');
    await editor.type('End', 20);
    await editor.button('Snap to whole cycles').click();
    // The drag starts and ends a little off a cycle, and snaps to it.
    await drawRange(editor, 3.985, 2.015);
    await editor.type('Name', 'Run');
    await page.getByRole('switch', { name: 'Loop', exact: true }).click();
    await choose(editor, 'Root motion', 'On a root node');
    await expect(page.getByText('Cycles of the base layer: 2', { exact: true })).toBeVisible();
    await editor.snap('ranges');

    await editor.openExport('GLB');
    await choose(editor, 'Range', 'All named ranges');
    await choose(editor, 'Contents', 'Animation only');
    const path = await editor.download(() => editor.button('Export GLB').click());
    expect(worstMm(await editor.exportDialog.getByRole('status').innerText())).toBeLessThanOrEqual(
      1,
    );
    await editor.snap('glb-report');
    await expectValidGlb(readFileSync(path));

    const cycle = clipSeconds(`${model}.gltf`, 'Jog_Fwd_Loop');
    const { animations, parser } = await loadGlb(readFileSync(path));
    expect(animations.map(({ name, duration }) => [name, duration])).toEqual([
      ['RunShoot', expect.closeTo(cycle, 4)],
      ['Run', expect.closeTo(2 * cycle, 4)],
    ]);
    expect([parser.json.meshes, parser.json.skins[0].joints.length]).toEqual([undefined, 53]);
  });
});

/** The length of a clip in a .gltf, which its time accessors state. */
function clipSeconds(path: string, name: string): number {
  const { animations, accessors } = JSON.parse(readFileSync(path, 'utf8'));
  const { samplers } = animations.find((clip: { name: string }) => clip.name === name);
  return Math.max(...samplers.map(({ input }: { input: number }) => accessors[input].max[0]));
}
