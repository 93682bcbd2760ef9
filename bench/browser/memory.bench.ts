import { existsSync, readFileSync } from 'node:fs';
import type { Browser } from '@playwright/test';
import { test } from '../../e2e/editor-page';
import { ViewportPage } from '../../e2e/viewport-page';
import { heavyPath } from './heavy-path';

const SCRUBS = 20;

/** The most memory that the page's process, which also runs its workers, has had at once. */
async function peakMegabytes(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => /VmHWM:\s*(\d+) kB/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]);
  return Math.round(Math.max(...peaks.map(Number)) / 1024);
}

test('a 200 MB BVH', async ({ editor, page, browser }) => {
  test.skip(!existsSync('/proc/self/status'), 'Peak memory is read from Linux.');
  const viewport = new ViewportPage(page);
  await editor.open();
  await viewport.ready();
  console.log(`The sample: ${await peakMegabytes(browser)} MB at peak`);

  await editor.drop(heavyPath('take.bvh'));
  const strip = await editor.strip('take').boundingBox();
  const ruler = await page.getByRole('slider', { name: 'Playhead' }).boundingBox();
  if (!strip || !ruler) throw new Error('The take is not on the timeline.');
  console.log(`A 200 MB BVH, opened: ${await peakMegabytes(browser)} MB at peak`);

  const y = ruler.y + ruler.height / 2;
  await page.mouse.move(strip.x + strip.width / 2, y);
  await page.mouse.down();
  for (let i = 1; i <= SCRUBS; i++) {
    await page.mouse.move(strip.x + ((i * Math.SQRT2) % 1) * strip.width, y);
    await viewport.nextFrame();
  }
  await page.mouse.up();
  console.log(`A 200 MB BVH, scrubbed: ${await peakMegabytes(browser)} MB at peak`);
  await editor.snap('scrubbed');

  await editor.button('Preview anyway').click();
  await editor.button('Check now').click();
  await editor.untilQuality('busy');
  await editor.untilQuality('idle');
  console.log(`With physics and the quality check: ${await peakMegabytes(browser)} MB at peak`);
  await editor.snap('checked');
});
