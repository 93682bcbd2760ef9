import type { Page } from '@playwright/test';
import { buildCameraVmd, buildDance } from '../src/testing/media';
import { readSaved } from './check-export';
import { expect, test } from './editor-page';
import { userFile } from './files';
import { expectSaved, recentRow } from './storage-page';

test.use({ drawsView: false });

/** Double clicks, half-typed fields and stray keys. */

function expectSomeControlFocused(page: Page): Promise<void> {
  return expect.poll(() => page.evaluate(() => document.activeElement?.tagName)).not.toBe('BODY');
}

test('a double click deletes one project, which can be brought back', async ({ editor, page }) => {
  await editor.open();
  await editor.type('Project name', 'Waltz');
  await expectSaved(page);
  await editor.button('New project').click();
  await expect(editor.strips).toHaveCount(0);
  await editor.menu('File', 'Recent projects…');
  for (const count of [2, 3]) {
    await recentRow(page, 'Waltz').getByLabel('Duplicate').click();
    await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(count);
  }

  const deleted = page.getByRole('region', { name: 'Deleted projects' }).getByRole('listitem');
  await editor.clickRepeatedly(recentRow(page, 'Waltz copy').getByLabel('Delete'), 2);
  await expect(deleted).toHaveText([/^Waltz copy(?! 2)/]);
  await editor.snap('deleted');
  await editor.clickRepeatedly(editor.button('Restore'), 2);
  await expect(deleted).toHaveCount(0);
  await page.getByRole('button', { name: /^Waltz copy (?!2)/ }).click();
  await expect(editor.projectName).toHaveValue('Waltz copy');
  await expect(editor.strips).toHaveCount(4);
});

test('the export dialog keeps what was typed through double clicks and Escape', async ({
  editor,
  page,
}) => {
  const { exportDialog: dialog } = editor;
  const downloads: string[] = [];
  page.on('download', (download) => downloads.push(download.suggestedFilename()));
  await editor.open();
  await editor.openExport('Video');
  await editor.exportDialog.getByLabel('Frame rate').fill('10');
  await editor.button('Close').click();

  await editor.clickRepeatedly(editor.button('Export'), 2);
  await expect(dialog.getByLabel('Frame rate')).toHaveValue('10');
  await dialog.getByText('GLB', { exact: true }).click();
  await expect(dialog.getByLabel('Frame rate')).toHaveValue('30');
  await dialog.getByLabel('Name').fill('walk.glb');
  await page.keyboard.press('Enter');
  await dialog.getByLabel('Name').fill('Never mind');
  await page.keyboard.press('Escape');
  await dialog.getByLabel('Terms').fill('Ask first.');
  await page.keyboard.press('Escape');
  await expect(dialog.getByLabel('Terms')).toHaveValue('Ask first.');

  await editor.clickRepeatedly(editor.button('Export GLB'), 2);
  await editor.button('Done').waitFor();
  await expect.poll(() => downloads).toEqual(['walk.glb']);

  await dialog.getByLabel('Title').fill('Stroll');
  const archive = await editor.download(() => page.keyboard.press('ControlOrMeta+S'));
  expect(readSaved(archive).project.credits).toMatchObject({
    title: 'Stroll',
    terms: 'Ask first.',
  });
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();

  await editor.button('New project').click();
  await expect(editor.strips).toHaveCount(0);
  await editor.button('Export').click();
  await expect(dialog).toContainText('nothing to export');
  await expect(editor.button('Export GLB')).toBeDisabled();
  await editor.snap('empty');
});

test('Save takes the value being typed, and some control always has the focus', async ({
  editor,
  page,
}) => {
  const { keyboard } = page;
  await editor.open();
  await editor.strip('Wave').click();
  const speed = page.getByLabel('Speed', { exact: true });
  await speed.fill('2');
  const archive = await editor.download(() => keyboard.press('ControlOrMeta+S'));
  expect(readSaved(archive).project.characters[0].layers?.[1].strips).toMatchObject([{ speed: 2 }]);
  await expect(speed).toBeFocused();

  for (const key of ['Escape', 'Enter']) {
    await speed.fill('3');
    await keyboard.press(key);
    await expectSomeControlFocused(page);
  }
  await keyboard.press('ControlOrMeta+Z');
  await expect(speed).toHaveValue('2');
  await keyboard.press('Tab');
  await keyboard.press('Shift+Tab');
  await expect(speed).toBeFocused();

  await page.getByRole('menuitem', { name: 'Edit', exact: true }).click();
  await page.getByRole('menu').waitFor();
  await keyboard.press('Escape');
  await expect(page.getByRole('menu')).toBeHidden();
  await expectSomeControlFocused(page);

  await editor.dragClip('Bow');
  await editor.button('Upper body only').press('Enter');
  await expect(editor.button('Upper body only')).toBeHidden();
  await expectSomeControlFocused(page);
});

test('cue keys and masks explain bad input, and a picker ignores stray keys', async ({
  editor,
  page,
}) => {
  await editor.open();
  await editor.button('Live cues').click();
  const cues = page.getByRole('button', { name: /^Fire / });
  await editor.button('Fire Wave').click();
  await editor.pause();

  const key = page.getByLabel('Key', { exact: true });
  for (const [typed, problem] of [
    ['jump', /not a key/],
    ['5', /has the key 5 already/],
  ] as const) {
    await editor.type('Key', typed);
    await expect(key).toHaveValue('4');
    await expect(key).toHaveAccessibleDescription(problem);
  }
  await editor.snap('key');
  await editor.type('Key', 'shift+a');
  await expect(key).toHaveValue('Shift+A');

  await page.getByLabel('Fade in', { exact: true }).fill('2');
  await editor.button('Fire Aim').click();
  await expect(key).toHaveValue('5');
  await expect(page.getByLabel('Fade in', { exact: true })).toHaveValue('9');
  await editor.button('Fire Wave').click();
  await expect(page.getByLabel('Fade in', { exact: true })).toHaveValue('2');
  await editor.pause();

  await page.getByRole('tab', { name: 'Mask' }).click();
  await editor.type('Include (list)', 'spine, tail');
  await expect(page.getByLabel('Include (list)')).toHaveAccessibleDescription(
    /"tail" matches no bone/,
  );
  await expect(page.getByRole('alert').filter({ hasText: 'tail' })).toBeInViewport({ ratio: 0.9 });
  await editor.snap('mask');

  const picker = page.getByRole('combobox', { name: 'Add a cue to Moves' });
  for (const stray of ['ArrowDown', 'b', 'End']) {
    await picker.press(stray);
    await page.keyboard.press('Escape');
    await expect(cues).toHaveCount(5);
  }
  await picker.press('ArrowDown');
  await page.keyboard.press('b');
  await page.keyboard.press('Enter');
  await expect(editor.button('Fire Bow')).toHaveCount(2);
});

test('the second of three quick clicks on Play is ignored, and the third acts', async ({
  editor,
}) => {
  await editor.open();
  await editor.clickRepeatedly(editor.button('Play'), 2, 0.4);
  await expect(editor.button('Pause')).toBeVisible();
  await editor.page.keyboard.press('Space');
  await editor.button('Go to start').click();
  await editor.clickRepeatedly(editor.button('Play'), 3, 0.4);
  await expect(editor.button('Play')).toBeVisible();
});

test('a video export defaults to the camera that the viewport looks through', async ({
  editor,
}) => {
  await editor.open();
  await editor.drop(
    userFile('dance.vmd', buildDance(2)),
    userFile('camera.vmd', buildCameraVmd([{ frame: 0 }, { frame: 60 }])),
  );
  const camera = editor.exportDialog.getByRole('combobox', { name: 'Camera' });
  const lookThrough = editor.timeline.getByRole('button', { name: /^Look through/ });
  for (const source of ['strips', 'viewport', 'strips']) {
    await editor.openExport('Video');
    await expect(camera).toHaveValue(source);
    await editor.button('Close').click();
    await lookThrough.click();
  }
});
