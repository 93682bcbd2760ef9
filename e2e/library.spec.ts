import { readSaved } from './check-export';
import { expect, test } from './editor-page';
import { sampleFile, userFile } from './files';

test('a clip is previewed, renamed, replaced and removed', async ({ editor, page }) => {
  await editor.open();
  await editor.drop(userFile('stroll.vrma', sampleFile('walk.vrma')));
  const clip = editor.library.getByTitle(/stroll\.vrma$/);
  const previewed = editor.library.locator('.lucide-play');
  const picture = async (): Promise<Buffer> => page.locator('canvas').first().screenshot();
  const frame = await page.getByLabel('Current frame').inputValue();
  const still = await picture();
  await clip.hover();
  await expect(previewed).toBeVisible();
  await expect.poll(async () => (await picture()).equals(still)).toBe(false);
  await editor.projectName.hover();
  await expect(previewed).toBeHidden();
  await expect(page.getByLabel('Current frame')).toHaveValue(frame);

  await editor.character.focus();
  await page.keyboard.press('ArrowDown');
  await expect(previewed).toBeVisible();
  await page.keyboard.press('F2');
  await page.getByLabel('Clip name').fill('Amble');
  await page.keyboard.press('Enter');
  await expect(editor.strip('Amble')).toBeVisible();
  await expect(clip).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(clip).toContainText('×2');

  const chooser = page.waitForEvent('filechooser');
  await clip.click({ button: 'right' });
  await page.getByRole('menuitem', { name: /^Replace the file/ }).click();
  await (await chooser).setFiles(userFile('dash.vrma', sampleFile('run.vrma')));
  await expect(clip).toBeHidden();
  const { project, paths } = readSaved(await editor.saveArchive());
  expect(paths).toEqual(['Kasane mannequin.vrm', 'dash.vrma']);
  expect(project.characters[0].layers).toMatchObject([
    { strips: [{ file: 'dash.vrma' }, { file: 'dash.vrma' }] },
  ]);

  await editor.library.getByTitle(/dash\.vrma$/).press('Delete');
  await expect(editor.strips).toHaveCount(0);
  await expect(editor.library).toContainText('No clips yet');
});

test('a project without its files asks for them by name, and keeps its strips', async ({
  editor,
  page,
}) => {
  const strips = [
    { file: 'takes/walk.vrma', loop: 2 },
    { file: 'C:\\takes\\run.vrma', start: 1.5, fadeIn: 0.25 },
  ];
  const project = { kasane: 1, characters: [{ model: '../hero.vrm', layers: [{ strips }] }] };
  await editor.open();
  await editor.drop(userFile('Chase.kasane.json', JSON.stringify(project)));
  await expect(editor.messages).toContainText('needs: hero.vrm, walk.vrma, run.vrma.');
  await expect(editor.strips).toHaveCount(2);
  await editor.row('walk.vrma').click();
  await editor.snap('missing-files');

  await editor.drop(
    userFile('HERO.VRM', sampleFile('mannequin.vrm')),
    userFile('run.vrma', sampleFile('run.vrma')),
  );
  await expect(editor.messages).toContainText('needs: walk.vrma.');
  await expect(editor.character).toContainText('hero.vrm');
  await expect(editor.strips.first()).toHaveAccessibleName(/missing/);

  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('region', { name: 'Inspector' }).getByText('Locate…').click();
  await (await chooser).setFiles(userFile('walk final.vrma', sampleFile('walk.vrma')));
  await expect(editor.library).not.toContainText('Missing');
  await expect(editor.strips.first()).not.toHaveAccessibleName(/missing/);
  await expect(editor.messages).not.toContainText('needs');
  expect(readSaved(await editor.saveArchive()).project.characters[0].layers).toMatchObject([
    { strips: [{ ...strips[0], file: 'walk final.vrma' }, strips[1]] },
  ]);
});
