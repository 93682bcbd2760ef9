import type { Locator, Page } from '@playwright/test';
import { corpusPath, hasCorpus } from '../src/testing/corpus';
import { expectSameMotion, readSaved } from './check-export';
import { expect, test } from './editor-page';

test.use({ drawsView: false });

function fullCache(page: Page): Locator {
  return page.getByTitle('Hair and cloth: 100% simulated');
}

test('the sample is simulated without ammo.js, and physics restarts after its worker dies', async ({
  editor,
  page,
  context,
}) => {
  const requests: string[] = [];
  context.on('request', (request) => requests.push(request.url()));
  await editor.open();
  await expect(fullCache(page)).toBeVisible();
  expect(requests.filter((url) => url.includes('ammo'))).toEqual([]);

  await editor.button('Preview hair and cloth').click();
  await expect(fullCache(page)).toBeHidden();
  await editor.button('Preview hair and cloth').click();
  await expect(fullCache(page)).toBeVisible();
  await expect(editor.button('Undo')).toBeDisabled();

  const worker = page.workers().find((each) => each.url().includes('physics'));
  await worker?.evaluate(() => void setTimeout(() => self.close()));
  await expect(editor.messages).toContainText('Hair and cloth physics stopped');
  await expect(fullCache(page)).toBeHidden();
  await editor.button('Restart physics').click();
  await expect(fullCache(page)).toBeVisible();
});

test('a chain is made springy from the bone tree, and saved', async ({ editor, page }) => {
  await editor.open();
  await editor.strip('Wave').click();
  await page.getByRole('tab', { name: 'Mask' }).click();
  await page.getByLabel('Search bones').fill('leftLowerArm');
  await page.getByRole('treeitem').first().click();
  await editor.button('Make springy').click();
  await editor.type('Stiffness', 0.5);
  await editor.button('Show bodies and springs').click();
  await expect(page.getByText('Collider', { exact: true })).toBeVisible();
  await expect(fullCache(page)).toBeVisible();
  await editor.snap('springy');
  const { project } = readSaved(await editor.saveArchive());
  expect(project.characters[0].springs).toMatchObject([{ bone: 'leftLowerArm', stiffness: 0.5 }]);
});

test("a PMX's bodies are exported from the browser with the poses that `kasane pose` prints", async ({
  editor,
  page,
}) => {
  test.skip(!hasCorpus);
  await editor.open();
  await editor.drop(corpusPath('models/gene'), corpusPath('motions/vmd/walk_A01_f0-40_s9.85.vmd'));
  await expect(page.getByText('Rigid bodies: 87')).toBeVisible();
  await expect(fullCache(page)).toBeVisible();
  await expectSameMotion(await editor.exportGlb(), await editor.saveArchive());
});
