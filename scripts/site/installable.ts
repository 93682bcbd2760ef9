import { readFileSync } from 'node:fs';
import type { HtmlTagDescriptor, Plugin } from 'vite';
import { paintIcon } from './icon.ts';

const GROUND = '#0f1013';

/** A maskable icon may be cut to a circle of 80% of its width. */
const ICONS = [
  { src: 'icon-192.png', pixels: 192, margin: 0.18, purpose: 'any' },
  { src: 'icon-512.png', pixels: 512, margin: 0.18, purpose: 'any' },
  { src: 'icon-maskable.png', pixels: 512, margin: 0.26, purpose: 'maskable' },
];

const MANIFEST = {
  name: 'Kasane',
  description: 'Layer, mask and blend character motions of any format, and export one clip.',
  start_url: './',
  scope: './',
  display: 'standalone',
  background_color: GROUND,
  theme_color: GROUND,
  icons: ICONS.map(({ src, pixels, purpose }) => ({
    src,
    sizes: `${pixels}x${pixels}`,
    type: 'image/png',
    purpose,
  })),
};

/** Adds the manifest and the icons that let a browser install the site as an app. */
export function installable(): Plugin {
  const link = (rel: string, href: string): HtmlTagDescriptor => ({
    tag: 'link',
    attrs: { rel, href },
    injectTo: 'head',
  });
  return {
    name: 'kasane-installable',
    apply: 'build',
    transformIndexHtml: () => [
      link('manifest', './manifest.json'),
      link('apple-touch-icon', `./${ICONS[0].src}`),
    ],
    generateBundle() {
      const svg = readFileSync('public/icon.svg', 'utf8');
      const emit = (fileName: string, source: string | Uint8Array): string =>
        this.emitFile({ type: 'asset', fileName, source });
      emit('manifest.json', JSON.stringify(MANIFEST));
      for (const { src, pixels, margin } of ICONS)
        emit(src, paintIcon(svg, pixels, GROUND, margin));
    },
  };
}
