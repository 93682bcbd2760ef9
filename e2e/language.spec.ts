import type { Page } from '@playwright/test';
import { expect, test } from './editor-page';
import { userFile } from './files';

test.use({ locale: 'ja-JP', drawsView: false });

async function choose(page: Page, help: string, language: string): Promise<void> {
  await page.getByRole('menuitem', { name: help }).click();
  await page.getByRole('menuitem', { name: /Language/ }).press('ArrowRight');
  await page.getByRole('menuitemcheckbox', { name: language }).press('Enter');
}

test('a Japanese browser gets Japanese, and can switch without losing work', async ({
  page,
  editor,
}) => {
  const html = page.locator('html');
  await page.goto('./');
  await editor.button('一時停止').click();
  await editor.settle();
  await expect(html).toHaveAttribute('lang', 'ja');

  await page.getByLabel('プロジェクト名').fill('重ね');
  await page.keyboard.press('Enter');
  const chooser = page.waitForEvent('filechooser');
  await editor.button('ファイルを追加').click();
  await (await chooser).setFiles(userFile('歩き.bvh', 'HIERARCHY\nROOT Hips\n{\nOFFSET 0 x 0\n'));
  await expect(page.getByRole('region', { name: 'メッセージ' })).toContainText(
    /歩き\.bvh.*4行目には数値が必要ですが、「x」になっています。/,
  );

  await choose(page, 'ヘルプ', 'English');
  await expect(html).toHaveAttribute('lang', 'en');
  await expect(editor.messages).toContainText('Line 4 of this BVH file should have a number');
  await expect(editor.strips.first()).toBeVisible();
  await expect(editor.projectName).toHaveValue('重ね');
  await editor.button('Undo').click();
  await expect(editor.projectName).toHaveValue('サンプル');

  const scripts: Promise<string>[] = [];
  page.on('response', (response) => {
    if (response.url().endsWith('.js')) scripts.push(response.text().catch(() => ''));
  });
  await page.reload();
  await editor.pause();
  const downloaded = (await Promise.all(scripts)).join();
  expect(downloaded.includes('New project'), 'the English is downloaded').toBe(true);
  expect(downloaded.includes('新規プロジェクト'), 'the Japanese is downloaded').toBe(false);

  await choose(page, 'Help', 'Same as the browser');
  await expect(editor.button('新規プロジェクト')).toBeVisible();
});

test('Japanese fits a window of 1024 pixels, and names the sample', async ({ page, editor }) => {
  await page.setViewportSize({ width: 1024, height: 640 });
  await page.goto('./');
  await editor.button('一時停止').click();
  await editor.settle();
  // Without a Japanese font the characters are narrow boxes, so they are spaced out to full width.
  await page.evaluate(() => {
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    if (!context) return;
    context.font = `100px ${getComputedStyle(document.body).fontFamily}`;
    const spacing = `${1 - context.measureText('あ').width / 100}em`;
    for (const button of document.querySelectorAll<HTMLElement>('#root > header button')) {
      button.style.letterSpacing = spacing;
    }
  });
  await expect(editor.page.getByRole('button', { name: /^走り[,、]/ })).toBeVisible();
  await editor.snap('sample');
  await editor.button('ライブキュー').click();
  await editor.button('一時停止').click();
  await editor.type('プロジェクト名', 'とても長い名前のプロジェクト'.repeat(4));
  for (const control of await page.locator('header button, header input').all()) {
    await expect(control).toBeInViewport({ ratio: 0.99 });
  }
  await editor.snap('live');
  await editor.button('エクスポート').click();
  await expect(page.getByRole('dialog')).toBeInViewport({ ratio: 1 });
  await editor.snap('export');
});
