import { boxOf, expect, test } from './editor-page';
import { sampleFile, userFile } from './files';

test.use({ drawsView: false });

test('strips that are drawn as bars can be picked, stepped through and scrolled', async ({
  editor,
  page,
}) => {
  // The walk lasts 30 frames, so strip n runs from frame 60 n.
  const strips = Array.from({ length: 60 }, (_, n) => ({ file: 'walk.vrma', start: 2 * n }));
  const characters = [{ model: 'mannequin.vrm', physics: false, layers: [{ strips }] }];
  await editor.open();
  await editor.drop(
    userFile('crowd.kasane.json', JSON.stringify({ kasane: 1, characters })),
    ...['mannequin.vrm', 'walk.vrma'].map((name) => userFile(name, sampleFile(name))),
  );
  await expect(editor.strips).toHaveCount(1);
  const first = await boxOf(editor.strips);
  const middleOf = (n: number): number => first.x + (2 * n + 0.5) * first.width;
  const y = first.y + first.height / 2;

  await page.mouse.click(middleOf(20), y);
  await expect(editor.strips).toHaveAccessibleName('Walk, 1200 f to 1230 f');
  await page.keyboard.press('ControlOrMeta+ArrowRight');
  await expect(editor.strips).toHaveAccessibleName('Walk, 1260 f to 1290 f');
  await expect(editor.strips).toBeFocused();

  const left = async (): Promise<number | undefined> => (await editor.strips.boundingBox())?.x;
  const before = (await left()) ?? 0;
  for (const scrolled of [140, 280]) {
    await page.mouse.wheel(140, 0);
    await expect.poll(left).toBeCloseTo(before - scrolled, -0.5);
  }
});

test('a double click on a clip adds it to the selected layer', async ({ editor }) => {
  await editor.open();
  await editor.button('Add layer').click();
  await editor.row('Bow').dblclick();
  const top = editor.timeline.getByRole('listitem').first();
  await expect(top.getByRole('button', { name: /^Bow, 0 f/ })).toBeVisible();
});
