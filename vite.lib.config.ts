import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vite';

/** These bring WebAssembly, workers or large tables, and are loaded only for files that need them. */
const INSTALLED = ['ammo.js', 'draco3dgltf', 'meshoptimizer', 'jschardet', '@zip.js/zip.js'];

/** The `kasane` command. Starting it is half of a short export, so it is few files, and small ones. */
export default defineConfig({
  publicDir: false,
  // From its source, only the classes that we use are bundled.
  resolve: { alias: [{ find: /^three$/, replacement: 'three/src/Three.Core.js' }] },
  ssr: { noExternal: true, external: INSTALLED },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'lib',
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: { kasane: 'src/cli/main.ts', 'convert-worker': 'src/cli/convert-worker.ts' },
      output: {
        codeSplitting: { groups: [{ name: 'shared', minShareCount: 4 }] },
        minify: true,
        chunkFileNames: '[name]-[hash].js',
        banner: ({ name }) => (name === 'kasane' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
  plugins: [
    { name: 'executable', writeBundle: ({ dir = '' }) => chmodSync(join(dir, 'kasane.js'), 0o755) },
  ],
});
