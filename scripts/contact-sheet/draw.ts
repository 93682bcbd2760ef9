import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { build } from 'vite';
import { findChromium } from '../chromium.mjs';
import type { Layout, SheetModel } from './page';

/** Draws the models' cells in a headless browser, with no server, and returns a PNG. */
export async function drawSheet(models: SheetModel[], layout: Layout): Promise<Buffer> {
  const content = await bundlePage();
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage();
    page.on('console', (message) => {
      if (!message.text().includes('GPU stall')) console.error(message.text());
    });
    await page.addScriptTag({ content });
    const sheet = await page.evaluateHandle((layout) => createSheet(layout), layout);
    for (const model of models) {
      const warnings = await sheet.evaluate((sheet, model) => sheet.add(model), model);
      for (const message of warnings) console.error(message);
    }
    const url = await sheet.evaluate((sheet) => sheet.toDataUrl());
    return Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');
  } finally {
    await browser.close();
  }
}

async function bundlePage(): Promise<string> {
  const entry = fileURLToPath(new URL('page.ts', import.meta.url));
  const results = await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    build: { write: false, minify: false, lib: { entry, formats: ['iife'], name: 'sheet' } },
  });
  const [result] = [results].flat();
  if (!('output' in result)) throw new Error('The page was not bundled.');
  return result.output[0].code;
}
