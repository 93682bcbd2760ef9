import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.mjs';

const port = Number(process.env.KASANE_E2E_PORT ?? 4791);
/** Not the root, so that a URL that is not relative fails. */
const site = `http://127.0.0.1:${port}/some/sub-path/`;

/** Whole user journeys against the production build. Run `npm run build` first. */
export default defineConfig({
  testDir: 'e2e',
  // Without a GPU, a journey takes a core to itself.
  workers: 2,
  // Otherwise one worker is left alone with the last file, which is among the longest.
  fullyParallel: true,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: site,
    viewport: { width: 1280, height: 720 },
    actionTimeout: 60_000,
    // Each test has a new profile, which would download the whole site. offline.spec.ts allows it.
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      // Without a GPU, compositing the page on the emulated one takes twice as long as on the CPU.
      // And each journey starts cold, so V8's top tier would compile for longer than it saves.
      args: ['--disable-gpu-compositing', '--js-flags=--max-opt=2'],
    },
  },
  webServer: { command: `node e2e/serve.mjs ${site}`, url: site },
});
