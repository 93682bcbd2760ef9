import type { Page } from '@playwright/test';

export interface GpuFigures {
  /** The most that buffers, textures and render targets have held at once. */
  peakBytes: number;
  /** For each move of a pressed pointer, how many frames later the viewport drew. */
  framesToDraw: number[];
}

/** Call it before the page opens. Returns the function that reads the figures. */
export async function watchWebGl(page: Page): Promise<() => Promise<GpuFigures>> {
  await page.addInitScript(install);
  return () => page.evaluate(() => Reflect.get(window, 'gpuFigures'));
}

function install(): void {
  const figures: GpuFigures = { peakBytes: 0, framesToDraw: [] };
  Reflect.set(window, 'gpuFigures', figures);
  const gl = WebGL2RenderingContext.prototype;
  const before = <Args extends unknown[]>(name: string, note: (...args: Args) => void): void => {
    const original = Reflect.get(gl, name);
    Reflect.set(gl, name, function (this: unknown, ...args: Args) {
      note(...args);
      return original.apply(this, args);
    });
  };

  const bound = new Map<number, object | null>();
  const sizes = new Map<object | null | undefined, number>();
  const hold = (target: number, bytes: number): void => {
    sizes.set(bound.get(target), bytes);
    const total = [...sizes.values()].reduce((sum, each) => sum + each, 0);
    figures.peakBytes = Math.max(figures.peakBytes, total);
  };
  const pixelBytes = (format: number): number =>
    format === gl.RGBA32F ? 16 : format === gl.RGBA16F ? 8 : 4;
  for (const kind of ['Buffer', 'Texture', 'Renderbuffer']) {
    before(`bind${kind}`, (target: number, object: object | null) => bound.set(target, object));
    before(`delete${kind}`, (object: object) => sizes.delete(object));
  }
  before('bufferData', (target: number, data: number | ArrayBufferView) =>
    hold(target, typeof data === 'number' ? data : data.byteLength),
  );
  before<number[]>('texStorage2D', (target, levels, format, width, height) =>
    hold(target, pixelBytes(format) * width * height * (levels > 1 ? 4 / 3 : 1)),
  );
  before<number[]>('texStorage3D', (target, _, format, width, height, depth) =>
    hold(target, pixelBytes(format) * width * height * depth),
  );
  before<number[]>('texImage2D', (target, level, format, width, height, ...rest) => {
    if (level === 0 && rest.length > 1) hold(target, pixelBytes(format) * width * height);
  });
  before<number[]>('renderbufferStorage', (target, format, width, height) =>
    hold(target, pixelBytes(format) * width * height),
  );
  before<number[]>('renderbufferStorageMultisample', (target, samples, format, width, height) =>
    hold(target, samples * pixelBytes(format) * width * height),
  );

  let frame = 0;
  let movedOn: number | undefined;
  const count = (): void => {
    frame++;
    requestAnimationFrame(count);
  };
  requestAnimationFrame(count);
  const onMove = ({ buttons }: PointerEvent): void => {
    movedOn = buttons > 0 ? (movedOn ?? frame) : undefined;
  };
  window.addEventListener('pointermove', onMove, { capture: true });
  before('drawElements', () => {
    if (movedOn !== undefined) figures.framesToDraw.push(frame - movedOn);
    movedOn = undefined;
  });
}
