import { readFileSync } from 'node:fs';
import type { Locator } from '@playwright/test';
import { readArchive } from '../src/project/archive';
import { describeFrames } from '../src/runtime/frames';
import { createLibrary, memoryHost } from '../src/runtime/library';
import { loadCharacter } from '../src/runtime/load';
import { PALETTE } from '../src/stage/palette';
import { corpusPath, hasCorpus } from '../src/testing/corpus';
import { buildWand, WAND_COLOR } from '../src/testing/wand';
import { expectSameMotion, readSaved } from './check-export';
import { expect, test } from './editor-page';
import { sampleFile, userFile } from './files';
import { middleOf, near, onLowest, type Point, ViewportPage } from './viewport-page';

const numberIn = async (field: Locator): Promise<number> => Number(await field.inputValue());

test('one motion on a VRM, a PMX and an FBX, with a prop in a hand', async ({ editor, page }) => {
  test.skip(!hasCorpus, 'There is no corpus.');
  const viewport = new ViewportPage(page);
  const cast = page.getByRole('group', { name: 'Cast' });
  await editor.open();
  await editor.drop(
    corpusPath('models/human-male-vrm1/human_male.vrm'),
    corpusPath('models/gene'),
    corpusPath('models/pab-arnaud/arnaud.fbx'),
    userFile('wave.vrma', sampleFile('wave.vrma')),
    userFile('wand.gltf', buildWand()),
  );
  await page.getByLabel('Model', { exact: true }).selectOption('human_male.vrm');
  await editor.type('Current frame', 24);
  for (const model of ['arnaud.fbx', 'Gene_light.pmx']) {
    await editor.button('Add a character').click();
    await page.getByRole('menuitem', { name: model }).click();
    await page.getByLabel('Layers from').selectOption({ label: 'human_male' });
  }
  await editor.type('Name', 'Gene');
  await editor.button('Hold as a prop').click();
  await editor.settle();
  const held = middleOf(await viewport.seen(near(WAND_COLOR)));
  await editor.snap('cast');
  await editor.type('Current frame', 0);
  const lowered = middleOf(await viewport.seen(near(WAND_COLOR)));
  expect(Math.hypot(lowered.x - held.x, lowered.y - held.y)).toBeGreaterThan(3);

  const archive = await editor.saveArchive();
  const { project, files } = await readArchive(readFileSync(archive), archive);
  expect(project.characters).toMatchObject([
    { name: 'human_male', position: [0, 0, 0] },
    { layersFrom: 'human_male', position: [1.2, 0, 0] },
    { name: 'Gene', layersFrom: 'human_male', props: [{ bone: 'rightHand' }] },
  ]);

  const library = createLibrary(memoryHost(files));
  for (const index of project.characters.keys()) {
    const [{ bones }] = describeFrames(await loadCharacter(library, project, index), [0.8]);
    const height = (role: string): number =>
      bones.find((bone) => bone.role === role)?.position[1] ?? Number.NaN;
    expect(height('rightHand')).toBeGreaterThan(height('rightUpperArm'));
  }

  await cast.getByRole('button', { name: 'Remove human_male' }).click();
  await expect(cast.getByRole('button', { name: /^(Gene|arnaud|human)/ })).toHaveCount(2);
  await expect(editor.strip('Wave')).toBeVisible();
});

test('a character is placed with the gizmo, and each drag is one undo step', async ({
  editor,
  page,
}) => {
  const viewport = new ViewportPage(page);
  const [x, heading] = ['Position X', 'Heading'].map((name) =>
    page.getByLabel(name, { exact: true }),
  );
  await editor.open();
  await editor.type('Current frame', 0);
  await editor.button('Add a character').click();
  await page.getByRole('menuitem', { name: 'mannequin.vrm' }).click();
  await editor.button('Move tool').click();
  await expect(x).toHaveValue('1.2');

  const arrow = onLowest(await viewport.seen(near(PALETTE.axisX)));
  await editor.snap('move');
  await viewport.drag(arrow, { x: 60, y: 0 }, async () => {
    await expect(x).not.toHaveValue('1.2');
    await page.keyboard.press('Escape');
  });
  await expect(x).toHaveValue('1.2');
  await viewport.ready();
  await viewport.drag(arrow, { x: 60, y: 0 });
  await expect.poll(() => numberIn(x)).toBeGreaterThan(1.4);
  await page.keyboard.press('Control+z');
  await expect(x).toHaveValue('1.2');

  await page.keyboard.press('e');
  const ring = await viewport.seen(near(PALETTE.axisY));
  await editor.snap('turn');
  await viewport.drag(ring[ring.length - 1], { x: 50, y: 0 });
  await expect.poll(() => numberIn(heading)).toBeGreaterThan(10);

  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await expect(page.getByLabel('Layers from')).toBeHidden();
  await expect(editor.strip('Run')).toBeVisible();
});

test('a dropped model joins the cast, and a dropped prop is held and moved', async ({
  editor,
  page,
}) => {
  const viewport = new ViewportPage(page);
  await editor.open();
  await editor.type('Current frame', 0);
  await editor.type('Heading', 10);
  await editor.drop(userFile('twin.vrm', sampleFile('mannequin.vrm')));
  await editor.button('Keep both').click();
  await editor.drop(userFile('wand.gltf', buildWand()));
  await editor.button('Hold as a prop').click();

  const [wand, arrows] = [
    await viewport.seen(near(WAND_COLOR)),
    await viewport.seen(near(PALETTE.axisX)),
  ];
  await viewport.drag(onLowest(arrows), { x: 30, y: 0 });
  await editor.snap('prop');
  expect(middleOf(await viewport.seen(near(WAND_COLOR))).x - middleOf(wand).x).toBeGreaterThan(15);
  const position = (axis: string): Promise<number> => numberIn(page.getByLabel(`Position ${axis}`));
  await expect.poll(() => position('X')).toBeGreaterThan(0.05);
  expect([await position('Y'), await position('Z')]).toEqual([0, 0]);

  await page
    .getByRole('group', { name: 'Cast' })
    .getByRole('button', { name: /^wand/ })
    .press('Delete');
  expect(await viewport.find(near(WAND_COLOR))).toEqual([[]]);
});

test('a bone is turned into a pose strip that fades, undoes and exports', async ({
  editor,
  page,
}) => {
  const viewport = new ViewportPage(page);
  await editor.open();
  await editor.type('Current frame', 195);
  await editor.button('Front view').click();
  await editor.button('Pose fix tool').click();
  await expect(page.getByText('Click the bone to turn, or drag a hand or a foot.')).toBeVisible();
  await expect(page.getByRole('navigation', { name: 'Samples' })).toBeHidden();
  await viewport.ready();
  const chest = await viewport.at(0.5, 0.36);
  await page.mouse.click(chest.x, chest.y);
  await expect(viewport.readout).toContainText(/chest|spine/i);
  const before = await viewport.boneFigures();

  // From the front, the ring about Z faces the camera. It is taken clear of the other two, which
  // cross it edge-on, and dragged anticlockwise.
  const clearance = ({ x, y }: Point): number => Math.abs((x - chest.x) * (y - chest.y));
  const [grip] = (await viewport.seen(near(PALETTE.axisZ))).sort(
    (a, b) => clearance(b) - clearance(a),
  );
  await viewport.drag(grip, { x: (grip.y - chest.y) / 2, y: (chest.x - grip.x) / 2 });
  await editor.snap('pose-fix');
  const degrees = page.getByRole('spinbutton', { name: / Z$/ });
  await expect.poll(() => numberIn(degrees)).toBeGreaterThan(15);
  expect((await viewport.boneFigures())[5] - before[5]).toBeCloseTo(await numberIn(degrees), 0);

  const archive = await editor.saveArchive();
  expect(readSaved(archive).project.characters[0].layers.at(-1)).toMatchObject({
    mode: 'additive',
    strips: [{ start: 6, fadeIn: 0.3, fadeOut: 0.3 }],
  });
  await expectSameMotion(await editor.exportGlb(), archive);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Control+z');
  expect(await viewport.boneFigures()).toEqual(before);
});

test.describe(() => {
  test.use({ drawsView: false });

  test('Add files under Cast keeps the existing characters, and a double click acts once', async ({
    editor,
    page,
  }) => {
    const cast = page.getByRole('group', { name: 'Cast' });
    const add = async (menu: string, file: string): Promise<void> => {
      const chooser = page.waitForEvent('filechooser');
      await editor.button(menu).click();
      await page.getByRole('menuitem', { name: 'Add files…' }).click();
      await (await chooser).setFiles(file);
    };
    const wand = userFile('wand.gltf', buildWand());
    const wands = cast.getByRole('button', { name: 'Remove wand' });
    await editor.open();
    await editor.drop(
      userFile('hero.vrm', sampleFile('mannequin.vrm')),
      userFile('walk.vrma', sampleFile('walk.vrma')),
    );
    await add('Add a character', userFile('friend.vrm', sampleFile('mannequin.vrm')));
    await expect(cast).toContainText(/hero.*friend/);
    // The first has no name of its own, and goes by its model's.
    await expect(new ViewportPage(page).labels).toHaveText(['hero', 'friend']);
    for (const count of [1, 2]) {
      await add('Add a prop', wand);
      await expect(wands).toHaveCount(count);
    }
    await wands.first().dblclick();
    await expect(wands).toHaveCount(1);

    await editor.row('Walk').hover();
    await editor.row('Walk').getByRole('button', { name: 'Add to the timeline' }).dblclick();
    await expect(editor.strips).toHaveCount(1);
  });
});
