import { corpusPath, hasCorpus } from '../src/testing/corpus';
import { expectSameMotion, expectValidGlb, loadGlb, readSaved } from './check-export';
import { expect, test } from './editor-page';
import { userFile, zipFolder } from './files';

test.use({ drawsView: false });

test.skip(!hasCorpus, 'There is no corpus.');

test('jog below and aim above, from a glTF clip library', async ({ editor, page }) => {
  const model = corpusPath('models/quaternius-ual/AnimationLibrary_Godot_Standard');
  await editor.open();
  await editor.drop(`${model}.bin`, `${model}.gltf`);
  await expect(editor.character).toContainText('AnimationLibrary');
  await expect(editor.strips).toHaveCount(1);

  await editor.strips.click();
  await page.keyboard.press('Delete');
  await editor.library.getByLabel('Search clips').fill('jog fwd');
  await editor.row('Jog_Fwd_Loop').dblclick();
  await editor.type('Repeat', 3);
  await editor.dragClip('Pistol_Aim_Neutral');
  await editor.type('Repeat', 12);
  await editor.maskTopLayer('Upper body');
  await editor.type('Current frame', 12);
  await editor.snap('jog-and-aim');

  const archive = await editor.saveArchive();
  expect(readSaved(archive).project.characters[0].layers).toMatchObject([
    { strips: [{ clip: 'Jog_Fwd_Loop', loop: 3 }] },
    { mask: { list: ['spine'] }, strips: [{ clip: 'Pistol_Aim_Neutral' }] },
  ]);
  const glb = await editor.exportGlb();
  await expectValidGlb(glb);
  await expectSameMotion(glb, archive);
});

test('a walk blends into a pirouette under a VRMA on one arm', async ({ editor }) => {
  await editor.open();
  await editor.drop(
    corpusPath('motions/bvh/cmu_12_01_walk.bvh'),
    corpusPath('motions/vrma/grabbed.vrma'),
    corpusPath('models/godette/Godette_vrm_v4.vrm'),
    corpusPath('motions/bvh/pirouette.bvh'),
  );
  await expect(editor.character).toContainText('Godette');
  await editor.dragClip('pirouette', { strip: 'cmu_12_01_walk', share: 0.8 });
  await expect(editor.timeline.getByLabel(/^Blend into pirouette/)).toBeVisible();
  await editor.dragClip('grabbed');
  await editor.maskTopLayer('Left arm');
  await editor.type('Current frame', 115);
  await editor.snap('walk-into-pirouette');

  const archive = await editor.saveArchive();
  expect(readSaved(archive).project.characters[0].layers).toMatchObject([
    { strips: [{ file: 'cmu_12_01_walk.bvh' }, { file: 'pirouette.bvh' }] },
    { mask: { list: ['leftShoulder'] }, strips: [{ file: 'grabbed.vrma' }] },
  ]);
  const glb = await editor.exportGlb();
  await expectValidGlb(glb);
  await expectSameMotion(glb, archive);
});

test('a zipped PMX dances under an FBX gesture and a fading pose', async ({ editor }) => {
  const zip = userFile('gene.zip', zipFolder(corpusPath('models/gene')));
  await editor.open();
  await editor.drop(
    corpusPath('motions/vmd/wavefile_v2.vmd'),
    zip,
    corpusPath('motions/fbx/pab_crossarms.fbx'),
    corpusPath('motions/vpd/keitel_01.vpd'),
  );
  await expect(editor.character).toContainText('Gene_light.pmx');
  await expect(editor.messages.getByRole('alert')).toHaveCount(0);

  await editor.strip('wavefile_v2').click();
  await editor.type('Out', 300);
  await editor.menu('View', 'Fit the timeline');
  await editor.dragClip('crossarms');
  await editor.maskTopLayer('Upper body');
  await editor.dragClip('keitel_01');
  await editor.type('Start', 240);
  await editor.type('Fade in', 20);
  await editor.type('Current frame', 150);
  await editor.snap('mmd');

  expect(readSaved(await editor.saveArchive()).project.characters[0].layers).toMatchObject([
    { strips: [{ file: 'wavefile_v2.vmd', root: 'authored', out: 10 }] },
    { mask: { list: ['spine'] }, strips: [{ file: 'pab_crossarms.fbx' }] },
    { strips: [{ file: 'keitel_01.vpd', start: 8, fadeIn: expect.closeTo(20 / 30) }] },
  ]);
  const glb = await editor.exportGlb();
  await expectValidGlb(glb);
  const { animations, parser } = await loadGlb(glb);
  expect(animations[0].duration).toBeCloseTo(10);
  expect(parser.json.images.length).toBeGreaterThan(0);
});
