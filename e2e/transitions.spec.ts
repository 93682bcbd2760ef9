import type { Locator } from '@playwright/test';
import { type EditorPage, expect, test } from './editor-page';
import { sampleFile, userFile } from './files';

test.use({ drawsView: false });

/** Opens a project of one layer on the sample character. */
async function openStrips(editor: EditorPage, strips: object[]): Promise<void> {
  const project = { kasane: 1, characters: [{ model: 'mannequin.vrm', layers: [{ strips }] }] };
  await editor.open();
  await editor.drop(
    userFile('steps.kasane.json', JSON.stringify(project)),
    ...['mannequin.vrm', 'walk.vrma', 'run.vrma'].map((name) => userFile(name, sampleFile(name))),
  );
}

/** The quality lane's marks, once it has measured the latest edit. */
async function marks(editor: EditorPage, name: RegExp): Promise<Locator> {
  const lane = editor.timeline.getByRole('toolbar', { name: 'Quality' });
  await expect(lane).toHaveAttribute('aria-busy', 'false');
  return lane.getByRole('button', { name });
}

test('a sliding window is found, previewed, joined and undone', async ({ editor, page }) => {
  await openStrips(editor, [
    { file: 'walk.vrma', loop: 2.2 },
    { file: 'run.vrma', start: 1.6, loop: 3, clamp: true },
  ]);
  const window = editor.timeline.getByRole('button', { name: /^Blend into/ });
  const before = await window.getAttribute('aria-label');
  await expect(editor.strip('Walk').locator('[data-contacts]')).toBeVisible();

  const slide = (await marks(editor, /foot slides/)).first();
  await slide.hover();
  await expect(page.getByRole('tooltip')).toContainText(/slides \d+\.\d cm/);
  await slide.click();
  await editor.snap('lane');
  await editor.messages.getByRole('button', { name: 'Smart join' }).click();

  const dialog = page.getByRole('dialog', { name: 'Smart join' });
  await expect(dialog.getByRole('radio')).toHaveCount(3);
  await editor.snap('choices');
  await page.keyboard.press('Escape');
  await expect(window).toHaveAttribute('aria-label', String(before));

  await page.keyboard.press('j');
  await expect(dialog.getByRole('radio').first()).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  await expect(window).not.toHaveAttribute('aria-label', String(before));
  await expect(page.getByLabel('Step pace', { exact: true })).not.toHaveValue('1');
  await expect(await marks(editor, /./)).toHaveCount(0);
  await editor.snap('joined');

  await page.keyboard.press('ControlOrMeta+z');
  await expect(window).toHaveAttribute('aria-label', String(before));
});

test('Make loop removes a pop at a seam, and explains when a clip has no cycle', async ({
  editor,
  page,
}) => {
  await openStrips(editor, [{ file: 'walk.vrma', out: 0.3, loop: 3, clamp: true }]);
  await (await marks(editor, /jumps/)).first().click();
  await editor.messages.getByRole('button', { name: 'Make loop' }).click();
  await expect(editor.messages).toContainText('it has no cycle');
  await editor.menu('Strip', 'Travel from feet');
  await expect(editor.messages).toContainText('not a cycle in place');
  await expect(page.getByRole('switch', { name: 'Travel from feet' })).not.toBeChecked();

  await editor.type('Out', 58);
  await editor.button('Make loop').click();
  await expect(page.getByLabel('Loop seam', { exact: true })).not.toHaveValue('0');
  await expect(await marks(editor, /jumps/)).toHaveCount(0);
  await editor.snap('looped');
});
