import { PALETTE } from '../src/stage/palette';
import { readSaved } from './check-export';
import { expect, test } from './editor-page';
import { sampleFile, userFile } from './files';
import { near, ViewportPage } from './viewport-page';

test('a path is drawn, dragged and cleared on the floor', async ({ editor, page }) => {
  const viewport = new ViewportPage(page);
  const points = page.getByLabel(/^X of point/);
  await editor.open();
  await editor.drop(userFile('walk.vrma', sampleFile('walk.vrma')));
  await page.keyboard.press('Escape');
  await page.keyboard.press('d');
  await viewport.ready();

  const [first, second] = [await viewport.at(0.3, 0.85), await viewport.at(0.15, 0.7)];
  await page.mouse.click(first.x, first.y);
  await expect(points).toHaveCount(2);
  await page.mouse.click(second.x, second.y);
  await expect(points).toHaveCount(3);
  await viewport.seen(near(PALETTE.route));
  await editor.snap('path');

  const before = await points.nth(2).inputValue();
  await viewport.drag(second, { x: 40, y: 0 });
  await expect(points.nth(2)).not.toHaveValue(before);
  await page.keyboard.press('Control+z');
  await expect(points.nth(2)).toHaveValue(before);

  await page.mouse.dblclick(first.x, first.y);
  await expect(points).toHaveCount(2);
  await expect(points.nth(1)).toHaveValue(before);
  const { project } = readSaved(await editor.saveArchive());
  expect(project.characters[0].path).toEqual([
    [0, 0],
    [expect.closeTo(Number(before), 1), expect.any(Number)],
  ]);

  await editor.button('Clear path').click();
  await expect(points).toHaveCount(0);
});
