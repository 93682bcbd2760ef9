import { defineConfig } from 'vite';
import { quietNodeImports } from './scripts/site/quiet-node-imports.ts';
import { classicScripts } from './scripts/standalone/classic-scripts.ts';
import { packages } from './scripts/standalone/packages.ts';

/**
 * `kasane-player.js` and the TyranoScript plugin: classic scripts, each with three.js inside. It
 * runs after the site's build, and adds their zips to `dist`, where the service worker ignores them.
 */
export default defineConfig({
  publicDir: false,
  define: {
    // A packaged game has a `process`, which would send ammo.js and Draco looking for Node's files.
    process: 'undefined',
    'globalThis.process': 'undefined',
    'import.meta.url': 'document.baseURI',
  },
  build: {
    write: false,
    reportCompressedSize: false,
    license: { fileName: 'LICENSES.md' },
    lib: {
      entry: { 'kasane-player': 'src/player/element/main.ts', kasane: 'src/player/tyrano/main.ts' },
      formats: ['cjs'],
    },
    rolldownOptions: {
      output: {
        minify: true,
        entryFileNames: '[name].js',
        chunkFileNames: 'part-[name]-[hash].js',
      },
    },
  },
  plugins: [
    quietNodeImports(),
    classicScripts({
      'kasane-player.js': 'document.currentScript.src',
      // The engine's [loadjs] evaluates the script's text, which then has no address of its own.
      'kasane.js': 'new URL("data/others/plugin/kasane/",document.baseURI)',
    }),
    packages(),
  ],
});
