import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { devDownloads } from './scripts/site/dev-downloads.ts';
import { fiberElements } from './scripts/site/fiber-elements.ts';
import { firstChunks } from './scripts/site/first-chunks.ts';
import { offline } from './scripts/site/offline.ts';
import { quietNodeImports } from './scripts/site/quiet-node-imports.ts';
import { sharedWorkers } from './scripts/site/shared-workers.ts';

/** The static site. Every URL in it is relative, so it works under any sub-path. */
export default defineConfig({
  base: './',
  plugins: [
    react(),
    fiberElements(),
    sharedWorkers(),
    firstChunks(),
    offline(),
    devDownloads(),
    quietNodeImports(),
  ],
  worker: { format: 'es' },
  // The examples import the built player, and a scan that fails on them bundles nothing ahead.
  optimizeDeps: { entries: 'index.html' },
  build: {
    // The budget that counts is the whole first load's, which e2e/first-load.spec.ts holds.
    chunkSizeWarningLimit: 1200,
  },
});
