import { defineConfig } from '@playwright/test';
import journeys from '../../playwright.config';

/** `npm run screenshots`: the manual's pictures, taken of the built site. */
export default defineConfig({
  ...journeys,
  testDir: '.',
  testMatch: 'pictures.ts',
  use: { ...journeys.use, viewport: { width: 1440, height: 860 } },
  webServer: [journeys.webServer ?? []].flat().map((server) => ({ ...server, cwd: '../..' })),
});
