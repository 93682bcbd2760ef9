import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { chromium, type Route } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { PALETTE } from '../src/stage/palette';
import { readSaved } from './check-export';
import { EditorPage, expect, test } from './editor-page';
import { sampleFile, userFile } from './files';
import { expectSaved, readStore, recentRow, writeProjects } from './storage-page';
import { near, ViewportPage } from './viewport-page';

test.use({ drawsView: false });

test('a closing tab asks to finish saving, and one that is killed loses at most a second', async ({
  editor,
  page,
  context,
}, info) => {
  await editor.open();
  await editor.pick(userFile('walk.vrma', sampleFile('walk.vrma')));
  await editor.projectName.fill('Half typed');
  page.removeAllListeners('dialog');
  const asking = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await asking).dismiss();
  await expectSaved(page);

  // Edits come 50 ms apart or more, so 20 of them take at least a second on any machine.
  const [edits, editsInASecond] = [25, 20];
  const session = await context.newCDPSession(page);
  await editor.strips.click();
  await page.keyboard.press('.');
  await expect(page.getByLabel('Start', { exact: true })).toHaveValue('1');
  for (let edit = 1; edit < edits; edit++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    await page.keyboard.press('.');
  }
  session.send('Page.crash').catch(() => undefined);
  await page.waitForEvent('crash');
  await page.close();

  const next = new EditorPage(await context.newPage(), info);
  await next.open();
  await expect(next.projectName).toHaveValue('Half typed');
  await next.strips.click();
  const frame = Number(await next.page.getByLabel('Start', { exact: true }).inputValue());
  expect(frame).toBeGreaterThanOrEqual(edits - editsInASecond);
});

test('a full disk is reported with a download, and saving resumes once there is room', async ({
  editor,
  page,
  context,
  baseURL,
}) => {
  const session = await context.newCDPSession(page);
  const { origin } = new URL(String(baseURL));
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 200_000 });
  await editor.open();
  await editor.type('Project name', 'Precious');
  await expect(editor.messages).toContainText('storage is full');
  await expect(editor.button('Not saved')).toBeVisible();
  await editor.snap('full');
  expect(await readStore(page, 'contents')).toEqual([]);
  const rescued = readSaved(await editor.download(() => editor.button('Download').click()));
  expect(rescued.project.name).toBe('Precious');
  expect(rescued.paths).toContain('mannequin.vrm');

  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await editor.type('Project name', 'Safe');
  await expectSaved(page);
  expect(await readStore(page, 'projects')).toMatchObject([{ name: 'Safe' }]);
});

test('blocked storage is reported with a download, and closing the tab asks first', async ({
  launchOptions,
  baseURL,
  viewport,
}, info) => {
  // The browser's own setting: "Don't allow sites to save data".
  const profile = info.outputPath('profile');
  mkdirSync(`${profile}/Default`, { recursive: true });
  const preferences = { profile: { default_content_setting_values: { cookies: 2 } } };
  writeFileSync(`${profile}/Default/Preferences`, JSON.stringify(preferences));
  const options = { ...launchOptions, baseURL, viewport };
  const context = await chromium.launchPersistentContext(profile, options);
  try {
    const [page] = context.pages();
    const editor = new EditorPage(page, info);
    await editor.open();
    await expect(editor.messages).toContainText('Work will not be saved here');
    await editor.type('Project name', 'Precious');
    await expect(editor.messages).toContainText(/was not saved.+blocked/);

    const asking = page.waitForEvent('dialog');
    await page.close({ runBeforeUnload: true });
    await (await asking).dismiss();
    const rescued = await editor.download(() => editor.button('Not saved').click());
    expect(readSaved(rescued).project.name).toBe('Precious');
  } finally {
    await context.close();
  }
});

test('a damaged project and one from a newer version are kept and can be downloaded', async ({
  editor,
  page,
}) => {
  await editor.open();
  await editor.type('Project name', 'Damaged');
  await expectSaved(page);
  const [intact] = (await readStore(page, 'projects')) as { json: string }[];
  const damaged = { ...intact, json: intact.json.slice(0, 200) };
  const future = intact.json.replace(/"kasane": \d+/, '"kasane": 99');
  const newer = { ...intact, id: 'newer', name: 'Newer', json: future };
  await writeProjects(page, [damaged, newer]);

  await page.reload();
  await editor.pause();
  await expect(editor.messages).toContainText('could not be opened, and has been kept');
  const zip = unzipSync(
    readFileSync(await editor.download(() => editor.button('Download').click())),
  );
  expect(strFromU8(zip['project.kasane.json'])).toBe(damaged.json);
  expect(Buffer.from(zip['mannequin.vrm']).equals(sampleFile('mannequin.vrm'))).toBe(true);

  await editor.menu('File', 'Recent projects…');
  await recentRow(page, 'Newer').getByText('Newer').click();
  await expect(editor.messages).toContainText('saved by a newer Kasane (format 99)');
  await editor.startDrop(userFile('Future.kasane.json', future));
  await expect(editor.messages).toContainText(/Future\.kasane\.json.*newer Kasane/);

  await editor.type('Project name', 'Meanwhile');
  await expectSaved(page);
  expect(await readStore(page, 'projects')).toEqual(expect.arrayContaining([damaged, newer]));
});

test('a worker that cannot start leaves the project intact, and Try again restarts it', async ({
  editor,
  page,
  context,
}) => {
  await editor.open();
  await editor.pick(userFile('Stroll.vrma', sampleFile('walk.vrma')));
  await expectSaved(page);
  const before = readSaved(await editor.saveArchive());
  await context.route('**/engine.worker-*', (route) => route.abort());
  await page.reload();
  await expect(editor.messages).toContainText('The background worker stopped');
  await editor.settle();
  await editor.snap('no-worker');
  expect(readSaved(await editor.saveArchive())).toEqual(before);

  await context.unrouteAll();
  await editor.button('Try again').click();
  await expect(editor.messages.getByRole('alert')).toHaveCount(0);
  await editor.settle();
  await expect(editor.row('Walk')).toBeVisible();
});

test('a dialog blocks shortcuts while it loads, and offers a reload if loading fails', async ({
  editor,
  page,
  context,
}) => {
  const requested = new Promise<Route>((hold) => context.route('**/ExportDialog-*.js', hold));
  await editor.open();
  const count = await editor.strips.count();
  await editor.strips.first().click();
  await editor.button('Export').click();
  const route = await requested;
  await page.keyboard.press('Delete');
  await route.abort();
  await expect(editor.messages).toContainText('Your project is safe');
  await expect(editor.strips).toHaveCount(count);

  await context.unrouteAll();
  await editor.button('Reload the page').click();
  await editor.pause();
  await editor.openExport('GLB');
});

test.describe(() => {
  test.use({ drawsView: true });

  test('the viewport goes on drawing when an overlay cannot be fetched', async ({
    editor,
    page,
    context,
  }) => {
    const viewport = new ViewportPage(page);
    await context.route('**/Trail-*.js', (route) => route.abort());
    await editor.open();
    await editor.button('Path and footprints').click();
    await expect(editor.messages.getByRole('alert')).toHaveCount(1);
    await editor.button('Move tool').click();
    await viewport.seen(near(PALETTE.axisX));
  });
});

test('an error in one panel leaves the others working, and the panel recovers', async ({
  editor,
  page,
  context,
}) => {
  await editor.open();
  await editor.type('Project name', 'Sturdy');
  // The inspector loads a file's pages on demand, and throws if they do not come.
  await context.route('**/FilePages-*', (route) => route.abort());
  await editor.menu('View', 'Bone map');
  const fault = page.getByRole('alert').filter({ hasText: 'This panel stopped working' });
  await expect(fault).toHaveCount(1);
  await editor.snap('panel');
  const rescued = await editor.download(() => editor.button('Download the project').click());
  expect(readSaved(rescued).project.name).toBe('Sturdy');

  await editor.strips.first().click();
  await expect(fault).toHaveCount(0);
  await expect(page.getByLabel('Start', { exact: true })).toBeVisible();
  await editor.button('Undo').click();
  await expect(editor.projectName).toHaveValue('Sample');
});
