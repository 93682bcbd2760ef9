import { expect, type Locator, type Page } from '@playwright/test';
import { decode } from 'fast-png';

export interface Point {
  x: number;
  y: number;
}

type IsColor = (red: number, green: number, blue: number) => boolean;

/** Matches pixels that are within a few steps of an sRGB colour. */
export function near(hex: string): IsColor {
  const wanted = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
  return (...color) => color.every((part, i) => Math.abs(part - wanted[i]) <= 6);
}

export function middleOf(points: readonly Point[]): Point {
  const mean = (axis: keyof Point): number =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean('x'), y: mean('y') };
}

export function without(points: readonly Point[], others: readonly Point[]): Point[] {
  const known = new Set(others.map(({ x, y }) => `${x} ${y}`));
  return points.filter(({ x, y }) => !known.has(`${x} ${y}`));
}

/** A point that is on the lowest of several shapes, and not at its very edge. */
export function onLowest(points: readonly Point[]): Point {
  return points[Math.floor(0.85 * points.length)];
}

/** The 3D view, known only by what it shows. */
export class ViewportPage {
  readonly view: Locator;
  readonly canvas: Locator;
  readonly readout: Locator;
  readonly labels: Locator;

  constructor(private readonly page: Page) {
    this.view = page.getByRole('application', { name: /^The characters in 3D/ });
    this.canvas = this.view.locator('canvas');
    this.labels = this.view.locator('[data-label]');
    this.readout = page.getByRole('table', { name: 'Selected bone' });
  }

  /** Waits until every figure is built and drawn. */
  async ready(): Promise<void> {
    await this.nextFrame();
    await expect(this.view).toHaveAttribute('aria-busy', 'false');
    await this.nextFrame();
    await expect(this.view).not.toHaveAttribute('data-behind', /^[1-9]/);
    await this.nextFrame();
  }

  nextFrame(): Promise<unknown> {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  /** A point on the page, given as shares of the view's width and height. */
  async at(across: number, down: number): Promise<Point> {
    const { x, y, width, height } = await this.box();
    return { x: x + across * width, y: y + down * height };
  }

  /** The middle of the view cube. */
  async cube(): Promise<Point> {
    const { x, y } = await this.at(1, 0);
    return { x: x - 48, y: y + 90 };
  }

  /** Where on the page the view shows each colour, leaving out the controls that lie over it. */
  async find(...colors: IsColor[]): Promise<Point[][]> {
    await this.ready();
    const clip = await this.box();
    const style =
      '[role=application] ~ *, [data-label], [aria-label=Messages] { visibility: hidden }';
    const { data, width, channels } = decode(await this.page.screenshot({ clip, style }));
    return colors.map((isColor) => {
      const points: Point[] = [];
      for (let i = 0, at = 0; at < data.length; i++, at += channels) {
        if (isColor(data[at], data[at + 1], data[at + 2]))
          points.push({ x: clip.x + (i % width), y: clip.y + Math.floor(i / width) });
      }
      return points;
    });
  }

  /** The pixels of a colour, once there are some. */
  async seen(color: IsColor): Promise<Point[]> {
    let points: Point[] = [];
    await expect(async () => {
      [points] = await this.find(color);
      expect(points.length).toBeGreaterThan(10);
    }).toPass({ timeout: 30_000 });
    return points;
  }

  async drag(from: Point, by: Point, beforeRelease?: () => Promise<void>): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(from.x + by.x, from.y + by.y, { steps: 2 });
    await beforeRelease?.();
    await mouse.up();
  }

  /** The selected bone's position, then its rotation. */
  async boneFigures(): Promise<number[]> {
    await this.ready();
    return (await this.readout.locator('[data-axis]').allTextContents()).map(Number);
  }

  private async box(): Promise<Point & { width: number; height: number }> {
    const box = await this.view.boundingBox();
    if (!box) throw new Error('The viewport is not on the page.');
    return box;
  }
}

/** What the page has asked of WebGL: draw calls so far, and objects that it has not deleted. */
export interface GpuLedger {
  draws: number;
  live: Record<string, number>;
}

/** Call it before the page opens. Returns the function that reads the ledger. */
export async function watchGpu(page: Page): Promise<() => Promise<GpuLedger>> {
  await page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    const after = (name: string, note: (result: unknown, first: unknown) => void): void => {
      const original = Reflect.get(gl, name);
      Reflect.set(gl, name, function (this: unknown, ...args: unknown[]) {
        const result = original.apply(this, args);
        note(result, args[0]);
        return result;
      });
    };
    const ledger: GpuLedger = { draws: 0, live: {} };
    const objects = new WeakSet<object>();
    for (const kind of ['Buffer', 'Texture', 'Program', 'VertexArray', 'Framebuffer']) {
      ledger.live[kind] = 0;
      after(`create${kind}`, (made) => {
        objects.add(Object(made));
        ledger.live[kind]++;
      });
      after(`delete${kind}`, (_, gone) => {
        if (objects.delete(Object(gone))) ledger.live[kind]--;
      });
    }
    for (const name of ['drawElements', 'drawArrays']) after(name, () => ledger.draws++);
    Reflect.set(window, 'gpuLedger', ledger);
  });
  return () => page.evaluate(() => Reflect.get(window, 'gpuLedger'));
}

/**
 * Counts React's commits by renderer, through the hook that its developer tools use. Call it
 * before the page opens. Returns the function that reads the counts.
 */
export async function watchReact(page: Page): Promise<() => Promise<Record<string, number>>> {
  await page.addInitScript(() => {
    const names: string[] = [];
    const commits: Record<string, number> = {};
    Reflect.set(window, 'reactCommits', commits);
    Reflect.set(window, '__REACT_DEVTOOLS_GLOBAL_HOOK__', {
      supportsFiber: true,
      inject: (renderer: { rendererPackageName: string }) =>
        names.push(renderer.rendererPackageName) - 1,
      onCommitFiberRoot(id: number) {
        commits[names[id]] = (commits[names[id]] ?? 0) + 1;
      },
    });
  });
  return () => page.evaluate(() => Reflect.get(window, 'reactCommits'));
}
