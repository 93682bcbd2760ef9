import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];

/**
 * The browser that tests and screenshots use: `KASANE_CHROMIUM`, else one on PATH, else the one
 * that Playwright downloaded.
 * @returns {string | undefined}
 */
export function findChromium() {
  if (process.env.KASANE_CHROMIUM) return process.env.KASANE_CHROMIUM;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}
