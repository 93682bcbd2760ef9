import { dirname } from 'node:path';
import { SPECIMENS } from '../src/testing/specimens';
import { expect, test } from './editor-page';
import { sampleFile, userFile } from './files';

test.use({ drawsView: false });

test('bad files are named with their cause, and the rest of the drop loads', async ({ editor }) => {
  const bad = [
    userFile('cut.vrm', sampleFile('mannequin.vrm').subarray(0, 5000)),
    userFile('empty.bvh', ''),
    userFile('letter.txt', 'Dear reader'),
  ];
  const alerts = editor.messages.getByRole('alert');
  const causes = [/cut\.vrm.+/, /empty\.bvh.*is empty/, /letter\.txt.*Unsupported/];
  await editor.open();
  await editor.drop(...bad);
  await expect(alerts).toHaveText(causes);
  await expect(editor.projectName).toHaveValue('Sample');
  await expect(editor.button('Undo')).toBeDisabled();
  await editor.snap('bad-files');

  await editor.drop(...bad, userFile('Stroll.DAT', sampleFile('walk.vrma')));
  await expect(alerts).toHaveText(causes);
  await expect(editor.strips).toHaveCount(1);
  await expect(editor.library).not.toContainText(/cut|empty|letter/);
});

test('names that look like markup stay text, and a model’s addresses are not fetched', async ({
  editor,
  page,
  baseURL,
}) => {
  const name = '<img src=x onerror=document.body.remove()>';
  const elsewhere = new URL('/not-the-site/skin.png', baseURL).href;
  const model = JSON.parse(new TextDecoder().decode(SPECIMENS['a.gltf']));
  for (const named of [...model.nodes.slice(0, 1), ...model.animations]) named.name = name;
  // Like every journey, this one fails on a request that leaves the site.
  model.images[0].uri = elsewhere;
  await editor.open();
  const dropping = editor.drop(userFile('model.gltf', JSON.stringify(model)));
  await editor.expectMessageFrom(dropping, 'skin.png');
  await expect(editor.strip(name)).toBeVisible();
  await expect(editor.row(name)).toBeVisible();
  await editor.strip(name).click();
  await page.getByRole('tab', { name: 'Mask' }).click();
  await expect(page.getByRole('tree')).toContainText(name);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
});

test('a dropped folder is one undo step', async ({ editor, page }) => {
  const folder = dirname(userFile('Pack/HERO.VRM', sampleFile('mannequin.vrm')));
  userFile('Pack/readme.txt', 'Thank you for downloading.');
  userFile('Pack/motions/walk.vrma', sampleFile('walk.vrma'));
  await editor.open();
  await editor.drop(folder);
  await expect(editor.character).toContainText('HERO.VRM');
  await expect(editor.strips).toHaveCount(1);
  await expect(editor.messages.getByRole('alert')).toHaveCount(0);

  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editor.strips).toHaveCount(0);
  await expect(editor.library).not.toContainText('HERO');
  await editor.snap('new-project');
  await editor.button('Redo').click();
  await expect(editor.strips).toHaveCount(1);
});

test('Cancel stops the worker in mid-file, and a worker that dies is replaced', async ({
  editor,
  page,
}) => {
  await editor.open();
  const [first] = page.workers();
  // A file whose reading never ends, as far as the page can tell.
  await first.evaluate(() => {
    Blob.prototype.arrayBuffer = () => {
      for (;;);
    };
  });
  const walk = userFile('stroll.vrma', sampleFile('walk.vrma'));
  await editor.startDrop(walk);
  await editor.messages.getByRole('button', { name: 'Cancel' }).click();
  await expect.poll(() => page.workers()).not.toContain(first);
  await expect(editor.projectName).toHaveValue('Sample');

  await editor.drop(walk);
  await expect(editor.strips).toHaveCount(1);
  // The page has several workers, in no fixed order. The one that reads the next file dies.
  const workers = page.workers();
  for (const worker of workers) {
    await worker.evaluate(() => {
      Blob.prototype.arrayBuffer = () => new Promise(() => self.close());
    });
  }
  await editor.drop(userFile('dash.vrma', sampleFile('run.vrma')));
  await expect(editor.library.getByTitle(/dash\.vrma$/)).toBeVisible();
  expect(workers.some((worker) => !page.workers().includes(worker))).toBe(true);
  await expect(editor.messages.getByRole('alert')).toHaveCount(0);
});
