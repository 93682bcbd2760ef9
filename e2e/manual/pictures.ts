import { type EditorPage, test } from '../editor-page';

/** Every picture is of the sample, which is our own work. */

/** Long enough for the camera to arrive and the still frame to be drawn in full. */
const SETTLE_MILLISECONDS = 2500;

async function picture(editor: EditorPage, name: string): Promise<void> {
  await editor.page.locator('main[aria-busy=false]').waitFor();
  await editor.page.mouse.move(720, 0);
  await editor.page.waitForTimeout(SETTLE_MILLISECONDS);
  await editor.page.screenshot({ path: `docs/images/${name}.jpg`, quality: 88 });
}

test('the first sample', async ({ editor, page }) => {
  await editor.open();
  await editor.type('Current frame', 96);
  await editor.strip('Run').click();
  await picture(editor, 'editor');

  await editor.strip('Wave').click();
  await page.getByRole('tab', { name: 'Mask' }).click();
  await picture(editor, 'mask');

  await page.getByRole('tab', { name: 'Settings' }).click();
  await editor.button('Show bodies and springs').click();
  await editor.button('Side view').or(editor.button('Side')).click();
  await picture(editor, 'physics');

  await editor.button('Show bodies and springs').click();
  await editor.timeline.getByRole('button', { name: /^Blend into Run/ }).click();
  await page.keyboard.press('j');
  await page.getByRole('dialog', { name: 'Smart join' }).getByRole('radio').first().waitFor();
  await picture(editor, 'smart-join');
  await page.keyboard.press('Escape');

  await editor.openExport('VRMA');
  await picture(editor, 'export');
});

test('the bone map', async ({ editor }) => {
  await editor.open();
  await editor.row('mannequin.vrm').click();
  await editor.menu('View', 'Bone map');
  await picture(editor, 'bone-map');
});

test('live cues', async ({ editor, page }) => {
  await editor.open();
  await editor.button('Live cues').click();
  await page.getByRole('region', { name: 'Cues' }).waitFor();
  await editor.pause();
  await picture(editor, 'live');
});
