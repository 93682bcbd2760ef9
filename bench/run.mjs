// `npm run bench`. It bundles the benchmarks as the product is bundled, because a loader such as
// tsx compiles the same source to slower code, and then runs them. Only results reach stdout.
// It is plain JavaScript because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

const words = process.argv.slice(2);
const outDir = 'node_modules/.cache/kasane-bench';

/** @type {(args: string[], stdout: 1 | 2) => void} */
function node(args, stdout) {
  const env = { KASANE_SHARED: resolve('../shared'), ...process.env };
  const { status } = spawnSync(process.execPath, args, { env, stdio: [0, stdout, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const VITE = 'node_modules/vite/bin/vite.js';
const TSX = 'node_modules/tsx/dist/cli.mjs';
const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js';

if (words.includes('--browser')) {
  node(['scripts/install.mjs', '--test-tools'], 2);
  node([TSX, 'scripts/sample.ts'], 2);
  node([VITE, 'build', '--logLevel', 'error'], 2);
  node([TSX, 'bench/browser/write-heavy.ts'], 1);
  node([PLAYWRIGHT, 'test', '-c', 'bench/browser/playwright.config.ts'], 1);
} else {
  node(['scripts/install.mjs'], 2);
  node([VITE, 'build', '-c', 'bench/vite.config.ts', '--outDir', outDir], 2);
  node(['--expose-gc', `${outDir}/main.mjs`, ...words], 1);
}
