import { readSaved } from './check-export';
import { EditorPage, expect, test } from './editor-page';
import { sampleFile, userFile } from './files';
import { expectSaved, readStore, recentRow } from './storage-page';

test.use({ drawsView: false });

test('work survives a reload, a new project and an archive', async ({ editor, page }) => {
  await editor.open();
  await editor.pick(
    userFile('hero.vrm', sampleFile('mannequin.vrm')),
    userFile('walk.vrma', sampleFile('walk.vrma')),
    userFile('bow.vrma', sampleFile('bow.vrma')),
  );
  await editor.row('Bow').dblclick();
  await editor.type('Project name', 'Greeting');
  await expectSaved(page);
  const archive = await editor.saveArchive();
  const saved = readSaved(archive);
  expect(saved.paths).toEqual(['bow.vrma', 'hero.vrm', 'walk.vrma']);
  const expectTheWork = async (): Promise<void> => {
    await expect(editor.projectName).toHaveValue('Greeting');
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
  await page.getByRole('button', { name: /Greeting/ }).click();
  await expectTheWork();

  await editor.button('New project').click();
  await expect(editor.strips).toHaveCount(0);
  await editor.drop(archive);
  await expectTheWork();
});

test("two tabs on one project show each other's changes", async ({
  editor,
  page,
  context,
}, info) => {
  await editor.open();
  await editor.type('Project name', 'Shared');
  await expectSaved(page);
  const other = new EditorPage(await context.newPage(), info);
  await other.open();
  await expect(other.projectName).toHaveValue('Shared');
  await other.type('Project name', 'Second');
  // This message goes away by itself, so it is checked first.
  await expect(editor.messages).toContainText('Another tab');
  await expect(editor.projectName).toHaveValue('Second');
  await expectSaved(other.page);

  await editor.type('Project name', 'First');
  await expect(other.projectName).toHaveValue('First');
  await editor.menu('File', 'Recent projects…');
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/First/]);
});

test("the list manages projects, and frees a file once no tab's undo needs it", async ({
  editor,
  page,
  context,
}, info) => {
  const fileCount = async (): Promise<number> => (await readStore(page, 'contents')).length;
  const act = (name: string, action: string): Promise<void> =>
    recentRow(page, name).getByRole('button', { name: action, exact: true }).click();
  await editor.open();
  await editor.pick(userFile('Dance.vrma', sampleFile('walk.vrma')));
  await expectSaved(page);

  const other = new EditorPage(await context.newPage(), info);
  await editor.button('New project').click();
  await other.open();
  await other.pick(userFile('bow.vrma', sampleFile('bow.vrma')));
  await expectSaved(other.page);
  await other.button('Undo').click();
  await expectSaved(other.page);

  await editor.menu('File', 'Recent projects…');
  await expect(recentRow(page, 'Dance')).toContainText('Open in another tab');
  await expect(recentRow(page, 'Dance').getByLabel('Delete')).toBeDisabled();
  await act('Dance', 'Duplicate');
  await act('Dance copy', 'Rename');
  await page.keyboard.type('Never mind');
  await page.keyboard.press('Escape');
  await act('Dance copy', 'Rename');
  await page.keyboard.type('Waltz');
  await page.keyboard.press('Enter');
  await expect(recentRow(page, 'Waltz').getByRole('button').first()).toBeFocused();
  await editor.snap('list');
  const waltz = readSaved(await editor.download(() => act('Waltz', 'Download')));
  expect(waltz).toMatchObject({ project: { name: 'Waltz' }, paths: { length: 2 } });
  await act('Waltz', 'Delete');
  await act('Waltz', 'Delete for good');
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(1);
  expect(await fileCount()).toBe(3);

  await other.page.close();
  await expect
    .poll(() =>
      page.evaluate(() =>
        navigator.locks
          .query()
          .then(({ held }) => held?.filter(({ name }) => name?.includes('claim')).length),
      ),
    )
    .toBe(1);
  await page.reload();
  await expect.poll(fileCount).toBe(2);
});
