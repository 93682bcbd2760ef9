import { expect, test } from '../../e2e/editor-page';
import { ViewportPage } from '../../e2e/viewport-page';
import { heavyPath } from './heavy-path';

/** Wall time to export the five-minute dance with 400 bodies. The second finds the preview done. */
test('Heavy PMX, VMD: time to export', async ({ editor, page }) => {
  await editor.open();
  await editor.drop(heavyPath('pmx'), heavyPath('dance.vmd'));
  await editor.pause();
  await new ViewportPage(page).ready();
  for (const when of ['at once', 'again']) {
    await editor.openExport('GLB');
    const start = performance.now();
    const exporting = editor.finishExport();
    await expect(editor.exportDialog).toContainText(/about .* left/);
    await exporting;
    console.log(
      `Heavy PMX, VMD: export ${when}: ${((performance.now() - start) / 1000).toFixed(0)} s`,
    );
  }
});
