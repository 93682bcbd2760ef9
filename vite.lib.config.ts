import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** The `kasane` command. Packages that it needs at run time stay outside; the rest are bundled. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true, external: [...Object.keys(manifest.dependencies), 'three'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'lib',
    rolldownOptions: {
      input: { kasane: 'src/cli/main.ts', 'convert-worker': 'src/cli/convert-worker.ts' },
      output: {
        chunkFileNames: '[name]-[hash].js',
        banner: ({ name }) => (name === 'kasane' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
  plugins: [
    { name: 'executable', writeBundle: ({ dir = '' }) => chmodSync(join(dir, 'kasane.js'), 0o755) },
  ],
});
