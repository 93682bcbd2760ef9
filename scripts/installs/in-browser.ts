import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import sirv from 'sirv';
import { DOWNLOADS } from '../../src/base/downloads';
import { findChromium } from '../chromium.mjs';

const WAIT_MILLISECONDS = 120_000;

const TAG_PAGE = `<!doctype html>
<script src="node_modules/kasane/lib/standalone/kasane-player.js"></script>
<kasane-player src="doll.kasane.json" autoplay></kasane-player>`;

/** Runs the editor and both players of the package that is installed in `app`, in Chromium. */
export async function checkInBrowser(app: string, command: string): Promise<void> {
  copyFileSync(join(app, 'node_modules/kasane/examples/player.html'), join(app, 'module.html'));
  writeFileSync(join(app, 'tag.html'), TAG_PAGE);
  const server = createServer(sirv(app)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu-compositing'],
  });
  try {
    const page = await browser.newPage({ locale: 'en', serviceWorkers: 'block' });
    page.setDefaultTimeout(WAIT_MILLISECONDS);
    const faults: Error[] = [];
    page.on('pageerror', (error) => faults.push(error));
    await checkEditor(page, command);
    await page.setViewportSize({ width: 480, height: 270 });
    await checkModule(page, site);
    await checkTag(page, site);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
    server.close();
  }
}

async function checkEditor(page: Page, command: string): Promise<void> {
  const server = spawn(command, ['open', '--port', '0', '--no-browser']);
  try {
    const signal = AbortSignal.timeout(WAIT_MILLISECONDS);
    const site = String((await once(server.stdout, 'data', { signal }))[0]).trim();
    await page.goto(site);
    await page.getByRole('button', { name: /^Blend into Run/ }).waitFor();
    for (const path of Object.values(DOWNLOADS)) {
      assert.equal((await fetch(new URL(path, site), { method: 'HEAD' })).status, 200, path);
    }
    await page.goto('about:blank');
  } finally {
    server.kill();
  }
}

async function checkModule(page: Page, site: string): Promise<void> {
  await page.goto(`${site}module.html`);
  await page.getByText('Ready').waitFor();
  await page.getByRole('button', { name: 'Aim' }).click();
  await page.getByText('Aim finished').waitFor();
}

async function checkTag(page: Page, site: string): Promise<void> {
  await page.goto(`${site}tag.html`);
  const player = "document.querySelector('kasane-player')";
  await page.waitForFunction(`${player}.time >= 1`);
  const z = await page.evaluate<number>(`${player}.bone('センター').position.z`);
  // The doll steps back by one MMD unit.
  assert.ok(Math.abs(z + 0.08) < 0.001, `The doll should end at z = -0.08, and is at ${z}.`);
}
