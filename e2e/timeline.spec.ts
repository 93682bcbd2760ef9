import type { Locator } from '@playwright/test';
import { boxOf, type EditorPage, expect, test } from './editor-page';

test.use({ drawsView: false });

/** The accessible names of the sample's strips, from the top layer down. Its walk lasts 30 frames. */
const WAVE = 'Wave, 18 f to 126 f';
const BASE = ['Walk, 0 f to 81 f', 'Run, 63 f to 189 f', 'Walk, 171 f to 231 f'];

interface Point {
  x: number;
  y: number;
}

/** The sample's timeline, with the mouse aimed by frame and by row from the top. */
async function openTimeline(editor: EditorPage) {
  await editor.open();
  const { mouse, keyboard } = editor.page;
  const wave = await boxOf(editor.strip('Wave'));
  const rowPixels = (await boxOf(editor.strip('Run'))).y - wave.y;
  const at = (frame: number, row: number): Point => ({
    x: wave.x + ((frame - 18) * wave.width) / 108,
    y: wave.y + wave.height / 2 + row * rowPixels,
  });
  async function hold(from: Point, to: Point): Promise<void> {
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 2 });
  }
  async function drag(from: Point, to: Point, key?: string): Promise<void> {
    if (key) await keyboard.down(key);
    await hold(from, to);
    await mouse.up();
    if (key) await keyboard.up(key);
  }
  const names = (): Promise<(string | null)[]> =>
    editor.strips.evaluateAll((all) => all.map((strip) => strip.getAttribute('aria-label')));
  const shows = (...strips: string[]): Promise<void> => expect.poll(names).toEqual(strips);
  /** One undo must bring back the sample, and leave nothing more to undo. */
  async function undo(): Promise<void> {
    await keyboard.press('ControlOrMeta+z');
    await shows(WAVE, ...BASE);
    await expect(editor.button('Undo')).toBeDisabled();
  }
  return { at, hold, drag, shows, undo };
}

test('each drag on the timeline is one undo step', async ({ editor, page }) => {
  const { at, hold, drag, shows, undo } = await openTimeline(editor);
  const field = (label: string): Locator => page.getByLabel(label, { exact: true });

  await test.step('move, snap and cancel', async () => {
    await drag(at(50, 0), at(62, 0));
    await shows('Wave, 30 f to 138 f', ...BASE);
    await undo();
    await drag(at(50, 0), at(94, 0));
    await shows('Wave, 63 f to 171 f', ...BASE);
    await undo();
    await hold(at(50, 0), at(70, 0));
    await shows('Wave, 38 f to 146 f', ...BASE);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await shows(WAVE, ...BASE);
    await expect(editor.button('Undo')).toBeDisabled();
  });

  await test.step('change layer', async () => {
    await drag(at(210, 1), at(210, 0));
    await shows(WAVE, BASE[2], BASE[0], BASE[1]);
    await undo();
  });

  await test.step('trim, stretch and fade', async () => {
    await drag(at(125, 0), at(143, 0));
    await shows('Wave, 18 f to 144 f', ...BASE);
    await expect(field('Repeat')).toHaveValue('1.4');
    await undo();
    await drag(at(125, 0), at(71, 0), 'Alt');
    await shows('Wave, 18 f to 72 f', ...BASE);
    await expect(field('Speed')).toHaveValue('2');
    await undo();
    const { x, y } = await boxOf(editor.strip('Wave').locator('[data-handle=fade-start]'));
    await drag({ x: x + 6, y: y + 8 }, { x: x + 6 + at(10, 0).x - at(0, 0).x, y });
    await expect(field('Fade in')).toHaveValue('25');
    await undo();
  });

  await test.step('slip', async () => {
    await editor.type('Out', 30);
    await shows('Wave, 18 f to 54 f', ...BASE);
    await drag(at(42, 0), at(32, 0), 'Alt');
    await expect(field('In')).toHaveValue('10');
    await expect(field('Out')).toHaveValue('40');
    await page.keyboard.press('ControlOrMeta+z');
    await undo();
  });

  await test.step('ripple', async () => {
    await page.keyboard.press('r');
    await drag(at(130, 1), at(140, 1));
    await shows(WAVE, BASE[0], 'Run, 73 f to 199 f', 'Walk, 181 f to 241 f');
    await undo();
    await page.keyboard.press('r');
  });

  await test.step('box, nudge, copy and paste', async () => {
    await drag(at(150, 0), at(100, 1));
    await expect(editor.strips.and(page.locator('[aria-pressed=true]'))).toHaveCount(2);
    await page.keyboard.press('.');
    await shows('Wave, 19 f to 127 f', BASE[0], 'Run, 64 f to 190 f', BASE[2]);
    await undo();
    await page.keyboard.press('ControlOrMeta+c');
    const { y } = await boxOf(page.getByRole('slider', { name: 'Playhead' }));
    await drag({ ...at(150, 0), y: y + 14 }, { ...at(200, 0), y: y + 14 });
    await expect(field('Current frame')).toHaveValue('200');
    await page.keyboard.press('ControlOrMeta+v');
    await shows(WAVE, 'Wave, 200 f to 308 f', ...BASE, 'Run, 245 f to 371 f');
    await undo();
  });

  await test.step('the context menu', async () => {
    await editor.type('Current frame', '４５，０');
    await page.mouse.click(at(20, 1).x, at(20, 1).y, { button: 'right' });
    await page.getByRole('menuitem', { name: 'Trim start to playhead' }).click();
    await shows(WAVE, 'Walk, 45 f to 81 f', BASE[1], BASE[2]);
    await undo();
  });

  await test.step('a number field', async () => {
    await editor.strip('Wave').click();
    const { x, y } = await boxOf(field('Start'));
    await drag({ x: x + 20, y: y + 10 }, { x: x + 50, y: y + 10 });
    await shows('Wave, 28 f to 136 f', ...BASE);
    await undo();
    await field('Start').fill('');
    await page.keyboard.type('s20');
    await page.keyboard.press('Escape');
    await expect(editor.button('Undo')).toBeDisabled();
  });

  await test.step('a pen', async () => {
    const session = await page.context().newCDPSession(page);
    const pen = (type: 'mousePressed' | 'mouseMoved' | 'mouseReleased', point: Point) =>
      session.send('Input.dispatchMouseEvent', {
        ...{ type, ...point, pointerType: 'pen', button: 'left', clickCount: 1 },
        buttons: type === 'mouseReleased' ? 0 : 1,
      });
    // A tap that wobbles by a frame moves nothing.
    for (const to of [at(51.2, 0), at(62, 0)]) {
      await pen('mousePressed', at(50, 0));
      await pen('mouseMoved', to);
      await pen('mouseReleased', to);
    }
    await shows('Wave, 30 f to 138 f', ...BASE);
    await undo();
  });

  await test.step('zoom about the pointer, scroll by dragging, and fit', async () => {
    const before = await boxOf(editor.strip('Run'));
    await page.mouse.move(before.x, before.y + 10);
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -100);
    await page.keyboard.up('Control');
    const run = (): ReturnType<typeof boxOf> => boxOf(editor.strip('Run'));
    await expect.poll(async () => (await run()).width).toBeGreaterThan(1.2 * before.width);
    expect(Math.abs((await run()).x - before.x)).toBeLessThan(1);
    await hold(at(90, 0), { ...at(90, 0), x: 1279 });
    await expect.poll(async () => (await run()).x).toBeLessThan(before.x - 10);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await page.keyboard.press('Shift+F');
    await expect.poll(run).toEqual(before);
  });
});

test('layers are reordered, renamed and masked', async ({ editor, page }) => {
  const { drag, shows, undo } = await openTimeline(editor);
  const [top, bottom] = [editor.button('Layer: Wave'), editor.button('Layer: Base')];
  const grip = async (name: Locator): Promise<Point> => {
    const { x, y } = await boxOf(name);
    return { x: x + 30, y: y + 12 };
  };
  await drag(await grip(top), await grip(bottom));
  await shows(...BASE, WAVE);
  await undo();

  await editor.button('Mask of Base: Whole body').click();
  const bone = (name: string): Locator =>
    page.getByRole('treeitem', { name: new RegExp(`^\\d+, ${name},`) });
  await bone('spine')
    .getByRole('button', { name: /^Include/ })
    .click();
  await expect(editor.button('Mask of Base: Upper body')).toBeVisible();
  await bone('neck')
    .getByRole('button', { name: /^Exclude/ })
    .click();
  await expect(bone('hips')).toHaveAccessibleName(/left out/);
  await expect(bone('chest')).toHaveAccessibleName(/included/);
  await expect(bone('neck')).toHaveAccessibleName(/left out, in notlist/);
  await editor.snap('mask');

  await editor.type('Include (list)', '-1');
  await editor.type('Exclude (notlist)', '3 0 2');
  await expect(bone('spine')).toHaveAccessibleName(/included/);
  await expect(bone('chest')).toHaveAccessibleName(/left out/);
  await page.getByLabel('Search bones').fill('lefthand');
  await expect(page.getByRole('treeitem')).toHaveCount(1);

  await bottom.dblclick({ position: { x: 30, y: 12 } });
  await editor.type('Layer name', 'Legs');
  await expect(editor.button('Layer: Legs')).toBeVisible();
  for (let step = 0; step < 4; step++) await page.keyboard.press('ControlOrMeta+z');
  await undo();
  await expect(editor.button('Mask of Base: Whole body')).toBeVisible();
});
