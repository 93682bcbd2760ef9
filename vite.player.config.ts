import { readFileSync } from 'node:fs';
import { defineConfig } from 'vite';
import { quietNodeImports } from './scripts/site/quiet-node-imports.ts';

/**
 * `kasane/player`. Only three stays outside, so that a page needs no bundler. Readers and physics
 * engines are chunks of their own, with their WebAssembly inside, and load when they are needed.
 */
export default defineConfig({
  publicDir: false,
  build: {
    outDir: 'lib/player',
    lib: { entry: { index: 'src/player/index.ts' }, formats: ['es'] },
    rolldownOptions: { external: /^three($|\/)/, output: { minify: true } },
  },
  plugins: [
    quietNodeImports(),
    {
      name: 'declarations',
      generateBundle() {
        const source = readFileSync('src/player/api.ts', 'utf8');
        this.emitFile({ type: 'asset', fileName: 'index.d.ts', source });
      },
    },
  ],
});
