import type { Page } from '@playwright/test';
import { expect, test } from '../../e2e/editor-page';
import { sampleFile, userFile } from '../../e2e/files';
import { buildClipLibrary } from '../../src/testing/clip-library';

const STEPS = 12;
/** Long enough for a new selection to be drawn in software. */
const SELECT_MILLISECONDS = 3000;

/** Prints the main thread's CPU time for one step, which other load on the machine barely changes. */
async function measure(page: Page, name: string, steps: () => Promise<void>): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const read = async (): Promise<number[]> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return ['ScriptDuration', 'TaskDuration'].map(
      (wanted) => 1000 * (metrics.find((metric) => metric.name === wanted)?.value ?? Number.NaN),
    );
  };
  const before = await read();
  await steps();
  const [script, all] = (await read()).map((ms, i) => ((ms - before[i]) / STEPS).toFixed(1));
  console.log(`${name}: ${script} ms of script, ${all} ms with layout and painting`);
  await session.detach();
}

async function turnWheel(page: Page, across: number, down: number): Promise<void> {
  for (let i = 0; i < STEPS; i++) {
    await page.mouse.wheel(across, down);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/** Runs in the page, since the pauses between a driver's moves would count as the pointer resting. */
async function moveRight([x, clientY, steps]: number[]): Promise<void> {
  for (let i = 1; i <= steps; i++) {
    dispatchEvent(
      new PointerEvent('pointermove', {
        pointerId: 1,
        pointerType: 'mouse',
        clientX: x + 5 * i,
        clientY,
      }),
    );
    await new Promise(requestAnimationFrame);
  }
}

test('a timeline of 1,000 strips', async ({ editor, page }) => {
  const { mouse, keyboard } = page;
  const strips = Array.from({ length: 250 }, (_, i) => ({ file: 'walk.vrma', start: i * 0.8 }));
  const layers = [{ strips }, { strips }, { strips }, { strips }];
  const project = { kasane: 1, characters: [{ model: 'mannequin.vrm', layers, physics: false }] };
  await editor.open();
  await editor.drop(
    userFile('crowd.kasane.json', JSON.stringify(project)),
    ...['mannequin.vrm', 'walk.vrma'].map((name) => userFile(name, sampleFile(name))),
  );
  await editor.untilQuality('idle');
  const row = await editor.timeline.locator('li').first().boundingBox();
  if (!row) throw new Error('The timeline has no layers.');
  const [x, y] = [row.x + row.width / 2, row.y + row.height / 2];

  for (const view of ['all in view', 'zoomed in']) {
    await mouse.move(x, y);
    await measure(page, `Pan, ${view}`, () => turnWheel(page, 4, 0));
    await mouse.down();
    await page.waitForTimeout(SELECT_MILLISECONDS);
    await measure(page, `Drag, ${view}`, () => page.evaluate(moveRight, [x + 5, y, STEPS]));
    await expect(page.getByLabel('End', { exact: true }), 'One strip is selected').toBeVisible();
    await keyboard.press('Escape');
    await mouse.up();
    for (let i = 0; view === 'all in view' && i < 6; i++) await keyboard.press('+');
  }
});

test('a library of 1,000 clips', async ({ editor, page }) => {
  const names = Array.from({ length: 1000 }, (_, i) => `Move ${i} of the day`);
  await editor.open();
  await editor.drop(userFile('library.gltf', buildClipLibrary(names)));
  await editor.library.getByText('Move 0 of the day').hover();
  await measure(page, 'Scroll the library', () => turnWheel(page, 0, 120));
});
