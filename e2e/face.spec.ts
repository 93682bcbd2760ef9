import { boxOf, expect, test } from './editor-page';

test.use({ drawsView: false });

test('sets and keys a face, edits its keys on the timeline, and adds a look', async ({
  editor,
  page,
}) => {
  await editor.open();
  await editor.pause();
  await page.keyboard.press('Home');
  await editor.button('Edit face').click();
  await page.getByLabel('Search morphs').fill('sad');
  const slider = page.getByRole('slider', { name: 'sad', exact: true });
  await slider.hover();
  await page.mouse.down();
  await expect(editor.strip('sad')).toBeVisible();
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expect(editor.strip('sad')).toHaveCount(0);
  await slider.click();
  await expect(page.getByRole('button', { name: /^Undo/ })).toBeEnabled();
  await expect(editor.strip('sad')).toBeVisible();

  await editor.button('Key sad at the playhead').click();
  const keys = editor.timeline.getByRole('slider', { name: /^sad key/ });
  const first = await boxOf(keys);
  const [x, y] = [first.x + first.width / 2, first.y + first.height / 2];
  await page.mouse.dblclick(x + 200, y);
  await expect(keys).toHaveCount(2);
  await keys.last().click();
  await slider.fill('100');
  await expect(keys.last()).toHaveAttribute('aria-valuenow', '100');

  const second = await boxOf(keys.last());
  await keys.last().hover();
  await page.mouse.down();
  await page.mouse.move(second.x + 100, second.y + 4, { steps: 2 });
  await page.mouse.up();
  expect((await boxOf(keys.last())).x).toBeGreaterThan(second.x + 70);
  await keys.last().dblclick();
  await expect(keys).toHaveCount(1);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(keys).toHaveCount(2);

  await editor.button('Look at a point').click();
  await expect(editor.timeline.getByRole('button', { name: /^Look, A point/ })).toBeVisible();
  await page.getByLabel('Looks at').selectOption('Camera');
  await expect(editor.timeline.getByRole('button', { name: /^Look, Camera/ })).toHaveCount(2);
});
