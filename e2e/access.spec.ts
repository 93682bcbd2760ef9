import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { expect, test } from './editor-page';

test.use({ drawsView: false });

const INSPECTOR = '[aria-label=Inspector]';

/** Fails the test, once it has finished, for each serious violation within `selector`. */
async function audit(page: Page, what: string, selector = 'body'): Promise<void> {
  await page.locator(selector).first().waitFor();
  const { violations } = await new AxeBuilder({ page })
    .include(selector)
    .options({ resultTypes: ['violations'] })
    .setLegacyMode()
    .analyze();
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  expect.soft(serious, what).toEqual([]);
}

/** Runs a command from the palette. */
async function command(page: Page, name: string): Promise<void> {
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('combobox', { name: 'Search commands' })).toBeFocused();
  await page.keyboard.insertText(name);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'Command palette' })).toBeHidden();
}

async function tabTo(page: Page, target: Locator): Promise<void> {
  await target.waitFor();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab does not reach ${target}.`);
}

test('axe finds nothing serious in any panel', async ({ editor, page }) => {
  await editor.open();
  await audit(page, 'the first view');
  await editor.strip('Run').click();
  await audit(page, 'a strip', INSPECTOR);
  await command(page, 'Select next strip');
  await audit(page, 'a blend window', INSPECTOR);
  await command(page, 'Select the layer above');
  await command(page, 'weight key');
  await audit(page, 'a layer', INSPECTOR);
  await command(page, 'Edit the mask');
  await page.getByRole('treeitem', { name: /, spine,/ }).click();
  await audit(page, 'a mask');
  await page.getByRole('tab', { name: 'Settings' }).click();
  for (const name of [
    'Add a pose fix',
    'Import report',
    'Bone map',
    'Face table',
    'next character',
  ]) {
    await command(page, name);
    await audit(page, name, INSPECTOR);
  }
  await command(page, 'Add a named range');
  await audit(page, 'a named range');
  await command(page, 'live cues sample');
  await page.getByRole('region', { name: 'Cues' }).waitFor();
  await page.getByRole('button', { name: 'Fire Wave' }).click();
  await editor.pause();
  await audit(page, 'live mode');
  await editor.button('New project').click();
  await editor.settle();
  await audit(page, 'a new project');
});

test('axe finds nothing serious in any menu or dialog', async ({ editor, page }) => {
  await editor.open();
  await editor.strip('Run').click({ button: 'right' });
  await audit(page, 'the context menu', '[role=menu]');
  await page.keyboard.press('Escape');
  for (const menu of await page.getByRole('menubar').getByRole('menuitem').all()) {
    await menu.click();
    await audit(page, await menu.innerText(), '[role=menu]');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('menu')).toBeHidden();
  }
  await command(page, 'Select next strip');
  for (const name of ['Smart join', 'Export…', 'Recent projects', 'Keyboard shortcuts']) {
    await command(page, name);
    await page.getByRole('dialog').waitFor();
    await editor.page.locator('main[aria-busy=false]').waitFor();
    await audit(page, name, '[role=dialog]');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await page.keyboard.press('F3');
  await audit(page, 'the palette', '[role=dialog]');
  await editor.snap('palette');
});

test('a masked layer is built and exported with the keyboard alone', async ({ editor, page }) => {
  const { keyboard } = page;
  await page.goto('./');
  await editor.button('Pause').waitFor();
  await keyboard.press('Space');
  await editor.settle();
  await keyboard.press('Home');
  await keyboard.press('Shift+A');
  await expect(editor.button('Layer: Layer 3')).toBeFocused();
  await keyboard.press('F2');
  await expect(page.getByLabel('Layer name')).toBeFocused();
  await keyboard.type('Shoot');
  await keyboard.press('Enter');
  await expect(editor.button('Layer: Shoot')).toBeFocused();

  await keyboard.press('F6');
  await tabTo(page, page.getByLabel('Search clips'));
  await keyboard.type('aim');
  await tabTo(page, editor.row('Aim').getByRole('button').first());
  await keyboard.press('Enter');
  await expect(editor.strip('Aim')).toHaveAccessibleName(/^Aim, 0 f/);
  await keyboard.press('Alt+ArrowRight');
  await expect(editor.strip('Aim')).toHaveAccessibleName(/^Aim, 1 f/);

  await keyboard.press('Shift+B');
  await expect(page.getByRole('tree')).toBeFocused();
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await keyboard.press(key);
  await expect(editor.button('Mask of Shoot: Upper body')).toBeVisible();

  await keyboard.press('ControlOrMeta+e');
  await tabTo(page, editor.exportDialog.getByRole('button', { name: /^Export / }));
  expect(await editor.download(() => keyboard.press('Enter'))).toMatch(/\.\w+$/);
  await editor.button('Done').waitFor();
  await keyboard.press('Escape');
  await expect(page.getByRole('tree')).toBeFocused();
});
