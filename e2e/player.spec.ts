import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';
import { buildPmx } from '../src/testing/mmd-pmx';
import { createPlayerApp } from '../src/testing/player-app';

let app: string;
let server: Server;
let origin: string;

/** Gives the paths that the page has asked for, and fails on an error or a request to elsewhere. */
const test = base.extend<{ requests: string[] }>({
  requests: async ({ page }, use) => {
    const requests: string[] = [];
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    await page.route(/^https?:/, (route) => {
      const url = route.request().url();
      const isOurs = url.startsWith(origin);
      (isOurs ? requests : faults).push(url);
      return isOurs ? route.continue() : route.abort();
    });
    await use(requests);
    expect(faults).toEqual([]);
  },
});

test.beforeAll(async () => {
  app = createPlayerApp();
  copyFileSync(join(app, 'node_modules/kasane/examples/player.html'), join(app, 'index.html'));
  server = createServer(sirv(app, { dev: true }));
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
});

test.afterAll(() => {
  server.close();
  rmSync(app, { recursive: true });
});

test.use({ viewport: { width: 640, height: 400 } });

test('the example page plays cues and clips, and loads no more than it needs', async ({
  page,
  requests,
}, info) => {
  await page.goto(origin);
  const status = page.getByRole('status');
  await expect(status).toHaveText('Ready');
  await page.getByRole('button', { name: 'Fire cue 4' }).click();
  await expect(status).toHaveText('Wave finished');
  await page.getByRole('button', { name: 'Run' }).click();
  await page.getByRole('button', { name: 'Aim' }).click();
  await expect(status).toHaveText('Aim finished');
  await page.screenshot({ path: info.outputPath('example.png') });

  // Each format's reader is a chunk, and a VRM with VRMA motions needs glTF's alone.
  expect(requests.filter((url) => /\/read-[^/]+\.js$/.test(url))).toHaveLength(1);
  expect(requests.filter((url) => /ammo|bullet|draco/.test(url))).toEqual([]);
});

test('an MMD model loads ammo.js only once physics is on', async ({ page, requests }) => {
  const ball = { name: '玉', position: [0, 10, 0] };
  const bones = [{ name: 'センター' }, { ...ball, parent: 'センター' }];
  writeFileSync(join(app, 'ball.pmx'), buildPmx({ bones, bodies: [{ ...ball, bone: 1 }] }));
  const project = { kasane: 1, characters: [{ model: 'ball.pmx' }] };
  writeFileSync(join(app, 'ball.kasane.json'), JSON.stringify(project));
  await page.goto(origin);
  await expect(page.getByRole('status')).toHaveText('Ready');

  const height = (code: string): Promise<number> =>
    page.evaluate(`(async () => { ${code}; return ball.bone('玉').position.y; })()`);
  const load = `window.ball = await (await import('kasane/player')).loadPlayer('ball.kasane.json', { physics: false })`;
  const wait = 'for (let i = 0; i < 15; i++) ball.update(1 / 60)';
  expect(await height(`${load}; ${wait}`)).toBeCloseTo(0.8, 5);
  expect(requests.filter((url) => url.includes('ammo'))).toEqual([]);
  expect(await height(`await ball.setPhysics(true); ${wait}`)).toBeLessThan(0.7);
  expect(requests.filter((url) => url.includes('ammo'))).toHaveLength(1);
});
