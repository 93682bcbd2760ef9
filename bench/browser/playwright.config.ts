import { defineConfig } from '@playwright/test';
import journeys from '../../playwright.config';

/** The journeys' configuration, for measurements that only print figures. */
export default defineConfig({
  ...journeys,
  testDir: '.',
  testMatch: '*.bench.ts',
  outputDir: '../../test-results',
  timeout: 600_000,
  expect: { timeout: 120_000 },
  use: {
    ...journeys.use,
    actionTimeout: 120_000,
    viewport: { width: 1100, height: 600 },
    // With V8 as users have it.
    launchOptions: { ...journeys.use?.launchOptions, args: ['--disable-gpu-compositing'] },
  },
  webServer: [journeys.webServer ?? []].flat().map((server) => ({ ...server, cwd: '../..' })),
});
