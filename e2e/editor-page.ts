import { readFile } from 'node:fs/promises';
import { test as base, expect, type Locator, type Page, type TestInfo } from '@playwright/test';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export async function boxOf(locator: Locator): Promise<Box> {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not on the page.`);
  return box;
}

/** Drives the editor through its visible controls. */
export class EditorPage {
  readonly library: Locator;
  readonly timeline: Locator;
  readonly messages: Locator;
  readonly projectName: Locator;
  readonly strips: Locator;

  constructor(
    readonly page: Page,
    private readonly info: TestInfo,
  ) {
    this.library = page.getByRole('region', { name: 'Library' });
    this.timeline = page.getByRole('region', { name: 'Timeline', exact: true });
    this.messages = page.getByRole('region', { name: 'Messages' });
    this.projectName = page.getByLabel('Project name');
    this.strips = this.timeline.getByRole('button', { name: /^(?!Blend into).+, (from )?\d/ });
  }

  /** Opens the site and stops playback, because drawing is slow without a GPU. */
  async open(): Promise<void> {
    await this.page.goto('./');
    await this.stop();
    await this.settle();
  }

  /** Waits until the worker has nothing left to do. */
  async settle(): Promise<void> {
    await expect(this.page.getByRole('main')).toHaveAttribute('aria-busy', 'false');
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Returns whether it was playing. */
  async pause(): Promise<boolean> {
    await this.button('Pause').or(this.button('Play')).waitFor();
    const wasPlaying = await this.button('Pause').isVisible();
    if (wasPlaying) await this.button('Pause').click();
    return wasPlaying;
  }

  /** Pauses and rewinds. Where playback pauses depends on the load, and drags snap to the playhead. */
  private async stop(): Promise<void> {
    if (await this.pause()) await this.button('Go to start').click();
  }

  /**
   * Clicks one spot several times, and lets the page redraw in between. The events are stamped
   * `gapSeconds` apart, so the page sees the same timing however slow the machine is.
   */
  async clickRepeatedly(target: Locator, times: number, gapSeconds = 0.1): Promise<void> {
    await target.hover();
    const { x, y, width, height } = await boxOf(target);
    const session = await this.page.context().newCDPSession(this.page);
    const start = Date.now() / 1000;
    for (let clickCount = 1; clickCount <= times; clickCount++) {
      const at = { x: x + width / 2, y: y + height / 2, button: 'left', clickCount } as const;
      const timestamp = start + gapSeconds * (clickCount - 1);
      for (const type of ['mousePressed', 'mouseReleased'] as const) {
        await session.send('Input.dispatchMouseEvent', { type, timestamp, ...at });
      }
      await this.page.waitForTimeout(1000 * gapSeconds);
    }
    await session.detach();
  }

  /** Waits for the quality lane to be measuring, or to have finished. */
  async untilQuality(state: 'busy' | 'idle'): Promise<void> {
    const lane = `[role=toolbar][aria-label=Quality][aria-busy=${state === 'busy'}]`;
    await this.page.locator(lane).waitFor();
  }

  async menu(menu: string, item: string): Promise<void> {
    await this.page.getByRole('menuitem', { name: menu, exact: true }).click();
    await this.page.getByRole('menu').getByText(item, { exact: true }).click();
  }

  /** Drops files and folders as the operating system would, and returns without waiting for the import. */
  async startDrop(...files: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const drag = { x: 600, y: 200, data: { items: [], files, dragOperationsMask: 1 } };
    const zone = this.page.getByText('Drop characters, motions, folders or zips');
    await session.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag });
    await session.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag });
    await zone.waitFor();
    await session.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
    await zone.waitFor({ state: 'hidden' });
    await session.detach();
  }

  async drop(...files: string[]): Promise<void> {
    await this.startDrop(...files);
    await this.settle();
    await this.stop();
  }

  async pick(...files: string[]): Promise<void> {
    const chooser = this.page.waitForEvent('filechooser');
    await this.button('Add files').click();
    await (await chooser).setFiles(files);
    await this.settle();
    await this.stop();
  }

  /** Expects a message that closes by itself, which it may do before a slow `action` has ended. */
  async expectMessageFrom(action: Promise<void>, message: string): Promise<void> {
    await Promise.all([action, expect(this.messages).toContainText(message)]);
  }

  /** A clip's or a file's row in the library. */
  row(name: string): Locator {
    return this.library
      .getByRole('listitem')
      .filter({ has: this.page.getByText(name, { exact: true }) });
  }

  /** The library's row for the model that is the character. */
  get character(): Locator {
    return this.library.locator('[aria-current=true]');
  }

  strip(name: string): Locator {
    return this.strips.filter({ has: this.page.getByText(name, { exact: true }) });
  }

  /** Drags a clip out of the library, to a point along a strip or else onto a new layer. */
  async dragClip(name: string, onto?: { strip: string; share: number }): Promise<void> {
    await this.library.getByLabel('Search clips').fill(name);
    const strip = await boxOf(onto ? this.strip(onto.strip) : this.strips.last());
    const x = strip.x + (onto ? onto.share * strip.width : 3);
    const y = strip.y + (onto ? strip.height / 2 : strip.height + 24);
    const count = await this.strips.count();
    await this.row(name).getByText(name, { exact: true }).hover();
    await this.page.mouse.down();
    await this.page.mouse.move(x, y, { steps: 3 });
    await this.page.mouse.move(x, y);
    await this.page.mouse.up();
    await expect(this.strips).toHaveCount(count + 1);
    await this.library.getByLabel('Clear search').click();
    await this.settle();
  }

  /** Gives the topmost layer one of the mask presets. */
  async maskTopLayer(preset: string): Promise<void> {
    await this.timeline
      .getByRole('button', { name: /^Layer: / })
      .first()
      .click();
    await this.page.getByRole('combobox', { name: 'Mask' }).selectOption({ label: preset });
  }

  /** Types into a field of the inspector or the transport bar. */
  async type(label: string, value: number | string): Promise<void> {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(String(value));
    await field.press('Enter');
  }

  async download(start: () => Promise<void>): Promise<string> {
    const arriving = this.page.waitForEvent('download', { timeout: 0 });
    await start();
    const download = await arriving;
    const path = this.info.outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** Saves a `.kasane` archive and returns its path. */
  saveArchive(): Promise<string> {
    return this.download(() => this.menu('File', 'Save as .kasane'));
  }

  get exportDialog(): Locator {
    return this.page.getByRole('dialog', { name: 'Export' });
  }

  /** Opens the export dialog and chooses the format with this label. */
  async openExport(format: string): Promise<void> {
    await this.button('Export').click();
    await this.exportDialog.getByRole('radiogroup').getByText(format, { exact: true }).click();
  }

  /** Exports with the open dialog's settings, and closes it. */
  async finishExport(): Promise<{ path: string; bytes: Uint8Array; report: string }> {
    const start = this.exportDialog.getByRole('button', { name: /^Export / });
    const failure = this.exportDialog.getByRole('alert');
    const path = await this.download(async () => {
      await start.click();
      await this.button('Done').or(failure).waitFor({ timeout: 0 });
      expect(await failure.allInnerTexts()).toEqual([]);
    });
    const report = await this.exportDialog.getByRole('status').innerText();
    await this.button('Done').click();
    return { path, bytes: await readFile(path), report };
  }

  /** Exports a GLB in which every frame is a key. */
  async exportGlb(): Promise<Uint8Array> {
    await this.openExport('GLB');
    await this.type('Tolerance', 0);
    return (await this.finishExport()).bytes;
  }

  /** Saves a screenshot with the test's results. */
  async snap(name: string): Promise<void> {
    await this.page.screenshot({ path: this.info.outputPath(`${name}.png`) });
  }
}

interface Options {
  /**
   * False for a journey that never looks at the 3D view. The scene is still built and its shaders
   * compiled, but no pixel is filled, which without a GPU is much of a journey's time.
   */
  drawsView: boolean;
}

function skipDrawing(): void {
  const calls = [
    'clear',
    'drawArrays',
    'drawElements',
    'drawArraysInstanced',
    'drawElementsInstanced',
  ];
  for (const name of calls) Reflect.set(WebGL2RenderingContext.prototype, name, () => {});
}

/** Every journey also fails on an uncaught error, or on a request that leaves the site. */
export const test = base.extend<Options & { editor: EditorPage }>({
  drawsView: [true, { option: true }],
  editor: async ({ page, context, baseURL, drawsView }, use, info) => {
    if (!drawsView) await context.addInitScript(skipDrawing);
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('dialog', (dialog) => dialog.accept());
    context.on('request', (request) => {
      const url = request.url();
      if (!url.startsWith(String(baseURL)) && !/^(blob|data):/.test(url))
        faults.push(`Requested ${url}`);
    });
    await use(new EditorPage(page, info));
    expect(faults).toEqual([]);
  },
});

export { expect };
