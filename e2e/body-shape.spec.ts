import { skinnedBody } from '../src/testing/skinned-bodies';
import { readSaved } from './check-export';
import { expect, test } from './editor-page';
import { userFile } from './files';

test.use({ drawsView: false });

test("a body's shape is shown, and a part is thickened, saved and undone", async ({
  editor,
  page,
}) => {
  await editor.open();
  await editor.drop(userFile('stout.glb', skinnedBody('stout')));
  await editor.menu('View', 'Bone map');
  await expect(page.getByRole('heading', { name: 'stout.glb' })).toBeVisible();
  await page.keyboard.press('u');
  await expect(page.getByText('Body', { exact: true })).toBeVisible();
  await editor.type('Waist', 150);
  const { files } = readSaved(await editor.saveArchive()).project;
  expect(files['stout.glb']).toEqual({ thickness: { waist: 1.5 } });
  await editor.snap('body-shape');
  await editor.button('Undo').click();
  await expect(page.getByLabel('Waist')).toHaveValue('100');
});
