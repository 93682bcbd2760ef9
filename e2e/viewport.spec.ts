import { chromium } from '@playwright/test';
import { findChromium } from '../scripts/chromium.mjs';
import { PALETTE } from '../src/stage/palette';
import { buildMixamo } from '../src/testing/mixamo';
import { readSaved } from './check-export';
import { boxOf, EditorPage, expect, test } from './editor-page';
import { sampleFile, userFile } from './files';
import {
  middleOf,
  near,
  type Point,
  ViewportPage,
  watchGpu,
  watchReact,
  without,
} from './viewport-page';

/** Nothing but a character is this light. */
const isBody = (red: number, green: number): boolean => red > 170 && green > 150;
const isBlue = (red: number, green: number, blue: number): boolean =>
  blue > red + 35 && blue > green + 15;
const isGreen = (red: number, green: number, blue: number): boolean =>
  green > red + 25 && green > blue;

function extent(points: Point[], axis: keyof Point): number {
  const values = points.map((point) => point[axis]).sort((a, b) => a - b);
  return values[values.length - 1] - values[0];
}

test('the camera frames, follows and turns, and nothing is drawn at rest', async ({
  editor,
  page,
}) => {
  const gpu = await watchGpu(page);
  const viewport = new ViewportPage(page);
  const body = async (): Promise<Point[]> => (await viewport.find(isBody))[0];
  await editor.open();
  await editor.type('Current frame', 0);
  const centre = await viewport.at(0.5, 0.5);
  await editor.button('Side view').click();
  const standing = await body();
  expect(extent(standing, 'y')).toBeGreaterThan(200);

  await editor.type('Current frame', 150);
  expect(Math.abs(middleOf(await body()).x - centre.x)).toBeLessThan(60);
  await editor.button('Follow the character').click();
  await editor.type('Current frame', 0);
  expect(await body()).toEqual([]);
  await editor.button('Frame the character').click();
  expect(Math.abs(middleOf(await body()).x - centre.x)).toBeLessThan(60);

  // Two fingers with Shift pan, and a pinch arrives as a wheel with Ctrl.
  await page.mouse.move(centre.x, centre.y);
  await page.keyboard.down('Shift');
  await page.mouse.wheel(100, 0);
  await page.keyboard.up('Shift');
  expect(Math.abs(middleOf(standing).x - middleOf(await body()).x - 100)).toBeLessThan(10);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, 400);
  await page.keyboard.up('Control');
  const shrunk = extent(await body(), 'y');
  expect(shrunk).toBeLessThan(0.9 * extent(standing, 'y'));
  await viewport.view.press('+');
  expect(extent(await body(), 'y')).toBeGreaterThan(1.1 * shrunk);

  // The last thing to be drawn is one sharper picture, once all is still.
  const drawsIn = async (milliseconds: number): Promise<number> => {
    const { draws } = await gpu();
    await page.mouse.move(centre.x + milliseconds / 100, centre.y);
    await page.waitForTimeout(milliseconds);
    return (await gpu()).draws - draws;
  };
  await expect.poll(() => drawsIn(800)).toBe(0);
  await editor.button('Top view').click();
  expect(extent(await body(), 'y')).toBeLessThan(shrunk);
  await editor.button('Move tool').click();
  await expect.poll(() => drawsIn(800)).toBe(0);
});

test('playing and orbiting render nothing in React, with every overlay on', async ({
  editor,
  page,
}) => {
  const commits = await watchReact(page);
  const viewport = new ViewportPage(page);
  await editor.open();
  await editor.type('Current frame', 0);
  await editor.button('Front view').click();
  await viewport.ready();
  const chest = await viewport.at(0.5, 0.36);
  await page.mouse.click(chest.x, chest.y);
  await expect(viewport.labels).toHaveCount(1);
  const plain = await commits();
  // Seven copies of the character are slow to draw without a GPU, so the view is made small.
  await page.setViewportSize({ width: 900, height: 420 });
  for (const key of ['b', 'g', 'Shift+O', 'Shift+P', 'Shift+H', 'p'])
    await page.keyboard.press(key);
  await page.getByTitle('Hair and cloth: 100% simulated').waitFor({ state: 'attached' });
  await editor.untilQuality('idle');
  // Slowly, so that it reaches no edge of a strip, at which the timeline has reason to render.
  await page.getByLabel('Playback speed').selectOption('0.1');
  await editor.button('Play').click();
  // Well clear of the gizmo's rings, which move with the character.
  const corner = await viewport.at(0.85, 0.88);
  await page.mouse.move(corner.x, corner.y);
  await page.mouse.down();
  await viewport.nextFrame();

  const before = await commits();
  expect(before['@react-three/fiber']).toBeGreaterThan(plain['@react-three/fiber']);
  const readouts = new Set<string>();
  for (let step = 1; step <= 6; step++) {
    await page.mouse.move(corner.x + 5 * step, corner.y);
    await viewport.nextFrame();
    readouts.add(await viewport.readout.innerText());
  }
  expect(readouts.size).toBeGreaterThan(1);
  expect(await commits()).toEqual(before);
});

test('the cube turns the view, and labels name bones and characters', async ({ editor, page }) => {
  const viewport = new ViewportPage(page);
  const body = async (): Promise<Point[]> => (await viewport.find(isBody))[0];
  await editor.open();
  await editor.type('Heading', 70);
  await editor.type('Current frame', 0);
  await editor.button('Front view').click();
  const front = await body();
  await expect(viewport.labels).toHaveCount(0);
  const chest = await viewport.at(0.5, 0.36);
  await page.mouse.click(chest.x, chest.y);
  await expect(viewport.labels).toHaveText(/chest|spine/i);
  expect(Math.abs(((await viewport.labels.boundingBox())?.x ?? 0) - chest.x)).toBeLessThan(30);

  // After a turn of 15° the front face is still in the middle, and a click on it undoes the turn.
  const moved = async (): Promise<number> => without(front, await body()).length / front.length;
  await viewport.view.press('ArrowLeft');
  const turned = await moved();
  const cube = await viewport.cube();
  await page.mouse.click(cube.x, cube.y);
  expect(await moved()).toBeLessThan(turned / 3);
  await expect(viewport.readout).toBeVisible();

  const name = '<b>ミク</b> & co';
  await editor.button('Add a character').click();
  await page.getByRole('menuitem', { name: 'mannequin.vrm' }).click();
  await editor.type('Name', name);
  await expect(viewport.labels).toHaveText(['Mannequin', name]);
  await editor.type('Position X', 0);
  await viewport.ready();
  await expect(async () => {
    const [lower, upper] = await Promise.all((await viewport.labels.all()).map(boxOf));
    expect(upper.y + upper.height).toBeLessThanOrEqual(lower.y);
  }).toPass();
  await editor.snap('labels');
});

test('a pen picks a bone for the tree, and orbits', async ({ editor, page }) => {
  const viewport = new ViewportPage(page);
  await editor.open();
  await editor.type('Current frame', 0);
  await editor.button('Front view').click();
  await editor.timeline.getByRole('button', { name: /^Layer: Base/ }).click();
  await page.getByRole('tab', { name: 'Mask' }).click();
  await viewport.ready();
  const session = await page.context().newCDPSession(page);
  const stroke = async ({ x, y }: Point, across: number): Promise<void> => {
    const pen = { pointerType: 'pen', button: 'left', clickCount: 1, y } as const;
    await session.send('Input.dispatchMouseEvent', { ...pen, type: 'mousePressed', x });
    for (const type of ['mouseMoved', 'mouseReleased'] as const)
      await session.send('Input.dispatchMouseEvent', { ...pen, type, x: x + across });
  };

  const chest = await viewport.at(0.5, 0.36);
  await stroke({ ...chest, x: chest.x - 6 }, 6);
  await expect(page.getByRole('treeitem', { selected: true })).toContainText(/chest|spine/i);
  const [, height] = await viewport.boneFigures();
  expect(Math.abs(height - 1.05)).toBeLessThan(0.2);
  await editor.snap('picked');

  const [front] = await viewport.find(isBody);
  await stroke(await viewport.at(0.7, 0.5), 110);
  expect(without((await viewport.find(isBody))[0], front).length).toBeGreaterThan(
    front.length / 10,
  );
  await expect(viewport.readout).toBeVisible();
});

test('ghosts, onion skins and footprints show what a window does', async ({ editor, page }) => {
  const viewport = new ViewportPage(page);
  await editor.open();
  await editor.type('Current frame', 72);
  await editor.button('Side view').click();
  const [result, ...plain] = await viewport.find(isBody, isBlue, isGreen);
  /** How far across the page the blue and the green are that a switch adds. */
  const ghostsOf = async (name: string): Promise<number[]> => {
    await editor.button(name).click();
    const found = await viewport.find(isBlue, isGreen);
    await editor.snap(name);
    await editor.button(name).click();
    return found.map((points, i) => middleOf(without(points, plain[i])).x);
  };
  const [outgoing, incoming] = await ghostsOf('Compare clips beside the result');
  const [earlier, later] = await ghostsOf('Onion skins');
  expect(outgoing).toBeLessThan(middleOf(result).x - 80);
  expect(incoming).toBeGreaterThan(middleOf(result).x + 80);
  expect(later).toBeLessThan(earlier - 20);

  await editor.button('Top view').click();
  await editor.button('Path and footprints').click();
  for (let step = 0; step < 4; step++) await viewport.view.press('-');
  const [left, right] = await viewport.find(near(PALETTE.leftFoot), near(PALETTE.rightFoot));
  await editor.snap('trail');
  expect(middleOf(left).x).toBeGreaterThan(middleOf(right).x);
});

test('a lost context recovers, whether or not the browser gives it back', async ({
  editor,
  page,
}) => {
  const viewport = new ViewportPage(page);
  const body = async (): Promise<Point[]> => (await viewport.find(isBody))[0];
  await editor.open();
  await editor.type('Current frame', 0);
  await editor.type('Heading', 40);
  await editor.button('Side view').click();
  const before = middleOf(await body());

  for (const givesBack of [true, false]) {
    await viewport.canvas.evaluate(async (canvas: HTMLCanvasElement, restores) => {
      const control = canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context');
      const event = (name: string): Promise<unknown> =>
        new Promise((done) => canvas.addEventListener(name, () => setTimeout(done)));
      control?.loseContext();
      await event('webglcontextlost');
      if (restores) control?.restoreContext();
      while (canvas.isConnected && canvas.getContext('webgl2')?.isContextLost())
        await new Promise(requestAnimationFrame);
    }, givesBack);
    await expect(page.getByText('The browser reset the graphics.')).toBeHidden();
    const after = middleOf(await viewport.seen(isBody));
    expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeLessThan(5);
  }
  await expect(page.getByLabel('Heading', { exact: true })).toHaveValue('40');
  await page.keyboard.press('Control+z');
  await expect(page.getByLabel('Heading', { exact: true })).toHaveValue('0');
});

test('a browser without WebGL 2 is told why, and can still edit', async ({ baseURL }, info) => {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-webgl2'],
  });
  try {
    const editor = new EditorPage(await browser.newPage({ baseURL }), info);
    await editor.open();
    await expect(editor.page.getByRole('alert')).toContainText('The 3D view needs WebGL 2');
    await editor.type('Heading', 40);
    await editor.snap('no-webgl');
    expect(readSaved(await editor.saveArchive()).project.characters[0].heading).toBe(40);
  } finally {
    await browser.close();
  }
});

test('memory is level after swapping the character 50 times', async ({ editor, page }) => {
  const gpu = await watchGpu(page);
  const viewport = new ViewportPage(page);
  const session = await page.context().newCDPSession(page);
  await editor.open();
  await editor.drop(
    userFile('a.vrm', sampleFile('mannequin.vrm')),
    userFile('walk.vrma', sampleFile('walk.vrma')),
  );
  await editor.drop(
    userFile('b.fbx', buildMixamo({ skin: true })),
    userFile('c.fbx', buildMixamo({ skin: true, viaBlender: true })),
  );
  await page.setViewportSize({ width: 900, height: 420 });
  const swap = async (times: number): Promise<{ bytes: number; live: object }> => {
    for (let i = 0; i < times; i++) {
      // The VRM's shaders take seconds to compile in software, so it has only some of the turns.
      const model = i % 2 ? 'b.fbx' : i % 16 === 2 ? 'a.vrm' : 'c.fbx';
      await page.getByLabel('Model', { exact: true }).selectOption(model);
      await editor.settle();
      await viewport.ready();
    }
    await session.send('HeapProfiler.collectGarbage');
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    return { bytes: usedSize + backingStorageSize, live: (await gpu()).live };
  };
  const warm = await swap(4);
  const after = await swap(50);
  await test.info().attach('memory', { body: JSON.stringify({ warm, after }) });
  expect(after.live).toEqual(warm.live);
  expect(after.bytes - warm.bytes).toBeLessThan(3e6);
});
