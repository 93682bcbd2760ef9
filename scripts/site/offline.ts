import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';
import { type ManifestOptions, VitePWA } from 'vite-plugin-pwa';

const MANIFEST: Partial<ManifestOptions> = {
  name: 'Kasane',
  short_name: 'Kasane',
  description: 'Layer, mask and blend character motions of any format, and export one clip.',
  background_color: '#0f1013',
  theme_color: '#0f1013',
  icons: [
    { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
    { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
    { src: 'icon-maskable.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
  ],
  file_handlers: [{ action: './', accept: { 'application/x-kasane': ['.kasane'] } }],
};

/** Adds the web app manifest, and a service worker that caches every file of the built site. */
export function offline(): Plugin[] {
  let outDir = '';
  const integrityOf = (url: string): string | undefined => {
    // Some hosts add to the page, so the worker checks that one by its scripts.
    if (url === 'index.html') return undefined;
    const hash = createHash('sha256').update(readFileSync(resolve(outDir, url)));
    return `sha256-${hash.digest('base64')}`;
  };
  return VitePWA({
    strategies: 'injectManifest',
    srcDir: 'app',
    // Installed copies look for updates under these two names.
    filename: 'service-worker.ts',
    manifestFilename: 'manifest.json',
    manifest: MANIFEST,
    includeManifestIcons: false,
    injectRegister: false,
    integration: {
      configureOptions({ root, build }) {
        outDir = resolve(root, build.outDir);
      },
    },
    injectManifest: {
      rollupFormat: 'iife',
      globPatterns: ['**/*'],
      globIgnores: ['manifest.json'],
      maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
      // With these, an update fails on a server that is halfway through a deploy.
      manifestTransforms: [
        (files) => ({
          manifest: files.map((file) => ({ ...file, integrity: integrityOf(file.url) })),
        }),
      ],
    },
  });
}
