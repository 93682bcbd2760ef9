import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from './editor-page';
import { userFile } from './files';
import { ViewportPage } from './viewport-page';

const BUDGET_BYTES = 600_000;
const STATIC_IMPORT = /(?:from|import)\s*["'`]\.\/([^"'`]+\.js)["'`]/g;
const BVH = `HIERARCHY\nROOT hips\n{\nOFFSET 0 1 0\nCHANNELS 1 Yrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}
MOTION\nFrames: 2\nFrame Time: 1\n0\n90\n`;

test('the page and its workers are under 600 kB, and the rest comes on demand', async ({
  editor,
  page,
  context,
}) => {
  const urls = new Map<string, string>();
  context.on('request', (request) => {
    if (request.url().endsWith('.js')) urls.set(basename(request.url()), request.url());
  });
  await editor.open();
  await new ViewportPage(page).ready();
  const scripts = new Map<string, string>();
  for (const [name, url] of urls) scripts.set(name, await (await page.request.get(url)).text());
  const gzipped = (names: Iterable<string>): number =>
    [...names].reduce((sum, name) => sum + gzipSync(scripts.get(name) ?? '').length, 0);

  const entry = await page.locator('script[type=module]').getAttribute('src');
  const workers = page.workers().map((worker) => worker.url());
  const eager = new Set([String(entry), ...workers].map((url) => basename(url)));
  for (const name of eager) {
    expect(scripts.has(name), `${name} was fetched`).toBe(true);
    for (const [, needed] of scripts.get(name)?.matchAll(STATIC_IMPORT) ?? []) eager.add(needed);
  }
  const bytes = { eager: gzipped(eager), withSampleFormats: gzipped(scripts.keys()) };
  await test.info().attach('bytes', { body: JSON.stringify(bytes) });
  expect(workers.length).toBeGreaterThan(0);
  expect(bytes.eager).toBeLessThan(BUDGET_BYTES);
  // The sample is a VRM, so only its reader, materials and springs may come on top.
  expect(bytes.withSampleFormats - bytes.eager).toBeLessThan(100_000);
  expect([...urls.keys()].filter((name) => /ammo|draco/.test(name))).toEqual([]);

  await editor.drop(userFile('turn.bvh', BVH));
  expect([...urls.keys()].filter((name) => !scripts.has(name)).join()).toMatch(/\bread-/);
});
