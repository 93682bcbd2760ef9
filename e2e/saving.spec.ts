import { readSaved } from './check-export';
import { EditorPage, expect, test } from './editor-page';
import { sampleFile, userFile } from './files';

test('work survives a reload, a new project and an archive', async ({ editor, page }) => {
  await editor.open();
  await editor.pick(
    userFile('hero.vrm', sampleFile('mannequin.vrm')),
    userFile('walk.vrma', sampleFile('walk.vrma')),
    userFile('bow.vrma', sampleFile('bow.vrma')),
  );
  await editor.row('Bow').dblclick();
  await editor.type('Project name', 'Curtain call');
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  const archive = await editor.saveArchive();
  const saved = readSaved(archive);
  expect(saved.paths).toEqual(['bow.vrma', 'hero.vrm', 'walk.vrma']);
  const expectTheWork = async (): Promise<void> => {
    await expect(editor.projectName).toHaveValue('Curtain call');
    await expect(editor.strips).toHaveCount(2);
    await editor.settle();
    expect(readSaved(await editor.saveArchive())).toEqual(saved);
  };

  await page.reload();
  await expectTheWork();

  await editor.button('New project').click();
  await expect(editor.strips).toHaveCount(0);
  await editor.menu('File', 'Recent projects…');
  await editor.snap('recent');
  await page.getByRole('button', { name: /Curtain call/ }).click();
  await expectTheWork();

  await editor.button('New project').click();
  await expect(editor.strips).toHaveCount(0);
  await editor.drop(archive);
  await expectTheWork();
});

test('a project without its files asks for them and keeps its strips', async ({ editor }) => {
  const layers = [{ strips: [{ file: '../takes/walk.vrma' }] }];
  const project = { kasane: 1, characters: [{ model: 'models/hero.vrm', layers }] };
  await editor.open();
  await editor.drop(
    userFile('Scene.kasane.json', JSON.stringify(project)),
    userFile('hero.vrm', sampleFile('mannequin.vrm')),
  );
  await expect(editor.messages).toContainText('walk.vrma');
  await expect(editor.strips).toHaveAccessibleName(/missing/);
  await editor.snap('missing');
  await editor.drop(userFile('walk.vrma', sampleFile('walk.vrma')));
  await expect(editor.strips).not.toHaveAccessibleName(/missing/);
});

test('a save that fails says so and offers the project as a download', async ({ editor, page }) => {
  await editor.open();
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The disk is full.', 'QuotaExceededError');
    };
  });
  await editor.type('Project name', 'Precious');
  await expect(editor.messages).toContainText('storage is full');
  await expect(page.getByText('Not saved', { exact: true })).toBeVisible();
  const rescued = await editor.download(() => editor.button('Download').click());
  expect(readSaved(rescued).project.name).toBe('Precious');
});

test('two tabs on one project do not overwrite each other', async ({
  editor,
  page,
  context,
}, info) => {
  await editor.open();
  await editor.type('Project name', 'Shared');
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  const other = new EditorPage(await context.newPage(), info);
  await other.open();
  await expect(other.projectName).toHaveValue('Shared');
  await other.type('Project name', 'Second');
  await expect(other.page.getByText('Saved', { exact: true })).toBeVisible();
  await other.page.close();

  await editor.type('Project name', 'First');
  await expect(editor.messages).toContainText('Another tab');
  await editor.menu('File', 'Recent projects…');
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/First/, /Second/]);
});
