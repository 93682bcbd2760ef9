import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from './editor-page';
import { userFile } from './files';
import { ViewportPage } from './viewport-page';

const BUDGET_BYTES = 750_000;
const BVH = `HIERARCHY\nROOT hips\n{\nOFFSET 0 1 0\nCHANNELS 1 Yrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}
MOTION\nFrames: 2\nFrame Time: 1\n0\n90\n`;

test('the page, its workers and the sample’s format are under 750 kB, and the rest comes on demand', async ({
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
  await expect.poll(() => [...urls.keys()].join()).toMatch(/\bsprings-/);
  const first = new Map(urls);
  let bytes = 0;
  for (const url of first.values())
    bytes += gzipSync(await (await page.request.get(url)).body()).length;
  await test.info().attach('bytes', { body: `${bytes}` });
  expect(bytes).toBeLessThan(BUDGET_BYTES);
  // The count took in what the workers fetch, and the sample's format.
  const names = [...first.keys()].join();
  for (const part of [/engine\.worker/, /physics\.worker/, /\bvrm-/]) {
    expect(names).toMatch(part);
  }
  expect(names).not.toMatch(/ammo|draco|ToolHandle|Labels/);

  await editor.drop(userFile('turn.bvh', BVH));
  expect([...urls.keys()].filter((name) => !first.has(name)).join()).toMatch(/\bread-/);
});
