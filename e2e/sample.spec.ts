import { expect, test } from './editor-page';
import { ViewportPage, watchReact } from './viewport-page';

test('the sample plays on the first visit, with no React render per frame', async ({
  editor,
  page,
}) => {
  const commitsByRenderer = await watchReact(page);
  const commits = async (): Promise<number> =>
    Object.values(await commitsByRenderer()).reduce((sum, count) => sum + count, 0);
  await page.goto('./');
  await editor.settle();
  await expect(editor.button('Pause')).toBeVisible();
  await expect(editor.character).toContainText('mannequin.vrm');
  await expect(editor.row('Walk')).toContainText('×2');

  // The workers' results and the loaded model cause renders too, so wait for them first.
  await new ViewportPage(page).ready();
  await page.getByTitle('Hair and cloth: 100% simulated').waitFor({ state: 'attached' });
  await expect(editor.timeline).toContainText('Nothing found');

  const frame = page.getByLabel('Current frame');
  const advance = async (): Promise<void> =>
    expect(frame).not.toHaveValue(await frame.inputValue());
  await advance();
  const before = await commits();
  for (let i = 0; i < 12; i++) await advance();
  expect(before).toBeGreaterThan(0);
  expect((await commits()) - before).toBeLessThan(3);

  await editor.pause();
  await editor.snap('sample');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Play or pause');
  await editor.snap('shortcuts');
});
