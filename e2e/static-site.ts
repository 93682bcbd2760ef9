import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Locator } from '@playwright/test';
import sirv from 'sirv';

export interface StaticSite {
  /** Under a sub-path, so that a URL that is not relative fails. */
  url: string;
  close(): void;
}

/** Serves `files` as a static host would, and what they lack from the folder `beneath`. */
export async function serveFiles(
  files: Record<string, Uint8Array | string>,
  beneath?: string,
): Promise<StaticSite> {
  const folder = mkdtempSync(join(tmpdir(), 'kasane-site-'));
  for (const [path, content] of Object.entries(files)) {
    if (path.endsWith('/')) continue;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const [own, other] = [folder, beneath ?? folder].map((root) => sirv(root, { dev: true }));
  const server = createServer((request, response) => {
    if (!request.url?.startsWith('/site/')) return void response.writeHead(404).end();
    request.url = request.url.slice('/site'.length);
    own(request, response, () => other(request, response));
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/site/`,
    close() {
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** The share of each half of a 2D canvas that is drawn solid. */
export function coverage(canvas: Locator): Promise<[left: number, right: number]> {
  return canvas.evaluate((source: HTMLCanvasElement) => {
    const context = new OffscreenCanvas(128, 72).getContext(
      '2d',
    ) as OffscreenCanvasRenderingContext2D;
    context.drawImage(source, 0, 0, 128, 72);
    return [0, 64].map((left) => {
      const { data } = context.getImageData(left, 0, 64, 72);
      return data.filter((value, i) => i % 4 === 3 && value > 250).length / (64 * 72);
    }) as [number, number];
  });
}
