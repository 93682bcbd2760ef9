import { defineConfig } from 'vite';
import manifest from '../package.json' with { type: 'json' };

/** Like the `kasane` command: our code is bundled, and packages that Node can load stay outside. */
export default defineConfig({
  publicDir: false,
  logLevel: 'error',
  ssr: {
    noExternal: true,
    external: [
      ...Object.keys(manifest.dependencies),
      'three',
      'vite',
      '@playwright/test',
      'gltf-validator',
    ],
  },
  build: {
    ssr: true,
    target: 'node20',
    rolldownOptions: {
      input: { main: 'bench/main.ts', 'bake-once': 'bench/bake-once.ts' },
      output: { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
    },
  },
});
