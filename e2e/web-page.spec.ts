import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { test } from './editor-page';
import { serveFiles } from './static-site';

test.use({ drawsView: false });

/** A page with a three.js of its own, which notes its globals before the player's script runs. */
const HOST_PAGE = `<!doctype html><link rel="icon" href="data:,">
<script type="module">
  window.THREE = await import('./three.core.js');
  window.__THREE__ = 'theirs';
  window.before = Reflect.ownKeys(window);
  document.head.append(Object.assign(document.createElement('script'), { src: 'kasane/kasane-player.js' }));
</script>
<kasane-player src="project.kasane" autoplay style="width: 240px"></kasane-player>`;

test('an exported web page plays, and so does its script on a page with another three.js', async ({
  editor,
  browser,
}, info) => {
  await editor.open();
  await editor.openExport('Web page');
  await editor.exportDialog.getByLabel('Terms').fill('<i>Ask first</i>');
  const { bytes } = await editor.finishExport();
  await editor.page.close();

  const site = await serveFiles({
    ...unzipSync(bytes),
    'host.html': HOST_PAGE,
    'three.core.js': readFileSync('node_modules/three/build/three.core.js'),
    'guest.vrm': readFileSync('public/sample/mannequin.vrm'),
  });
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  const player = page.locator('kasane-player');
  const run = (code: string): Promise<unknown> =>
    page.evaluate(`(async (player) => { ${code} })(document.querySelector('kasane-player'))`);
  try {
    await page.goto(site.url);
    await expect(page.getByRole('contentinfo')).toContainText('<i>Ask first</i>');
    await expect.poll(() => run('return player.time')).toBeGreaterThan(0.5);
    await player.getByRole('button', { name: 'Pause' }).click();
    await expect(player.getByRole('button', { name: 'Play' })).toBeVisible();
    await page.screenshot({ path: info.outputPath('page.png') });

    await page.goto(`${site.url}host.html`);
    const finished = await run(`
      await customElements.whenDefined('kasane-player');
      await player.addCharacter('Guest', 'guest.vrm', { position: [1, 0, 0] });
      player.play('Wave', { character: 'Guest', loop: 0.1 });
      return new Promise((done) => player.on('finished', (event) => event.character === 'Guest' && done(event.clip)));`);
    expect(finished).toBe('Wave');
    const added = `Reflect.ownKeys(window).filter((key) => !before.includes(key) && key !== 'before')`;
    expect(await run(`return [${added}, __THREE__]`)).toEqual([[], 'theirs']);

    const frames = 'for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);';
    const whileHidden = `player.hidden = true; ${frames} const { time } = player; ${frames} return player.time - time`;
    expect(await run(whileHidden)).toBe(0);
    await run(`player.hidden = false; player.src = 'gone.kasane'`);
    await expect(player.getByRole('alert')).toContainText('gone.kasane: The file was not found.');
    expect(faults).toEqual([]);
  } finally {
    await page.close();
    site.close();
  }
});
