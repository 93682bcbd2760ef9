import { expect, test } from './editor-page';

test.use({ drawsView: false });

test('a name can be typed at once, however its renaming starts', async ({ editor, page }) => {
  const { keyboard } = page;
  await editor.open();
  const layer = editor.timeline.getByRole('button', { name: /^Layer: / }).first();
  const clip = editor.library.getByTitle(/wave\.\w+$/);
  const starts = {
    key: (row) => row.press('F2'),
    async menu(row) {
      await row.click({ button: 'right' });
      await page.getByRole('menuitem', { name: /^Rename/ }).click();
    },
  } satisfies Record<string, (row: typeof layer) => Promise<void>>;
  /** Nothing is waited for, so a letter that missed the field would be lost, or be a shortcut. */
  async function typeInto(row: typeof layer, name: string): Promise<void> {
    await keyboard.type(`${name}\n`);
    expect(await row.evaluate((button) => button === document.activeElement), name).toBe(true);
    await expect(row).toContainText(name);
  }

  await layer.click();
  for (const row of [layer, clip]) {
    for (const [name, start] of Object.entries(starts)) {
      await start(row);
      await typeInto(row, `By ${name}`);
    }
  }

  await layer.click();
  await keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Search commands' }).fill('Rename layer');
  await keyboard.press('Enter');
  await typeInto(layer, 'By palette');

  await keyboard.press('F2');
  await keyboard.type('Dropped');
  await keyboard.press('Escape');
  await expect(editor.button('Layer: By palette')).toBeFocused();
});
