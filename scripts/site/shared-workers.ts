import { dirname, resolve } from 'node:path';
import type { Plugin } from 'vite';

const WORKER_URL = /new URL\('(\.\/[\w-]+\.worker\.ts)', import\.meta\.url\)/g;

/**
 * Builds workers as entries of the page's own bundle. Vite would bundle each by itself, and a
 * visitor would then fetch three.js, the blend and ammo.js once for every thread that uses them.
 */
export function sharedWorkers(): Plugin {
  return {
    name: 'shared-workers',
    apply: 'build',
    enforce: 'pre',
    config: () => ({
      build: {
        // Preloading goes through the document, which a worker that runs the same chunk lacks.
        modulePreload: {
          polyfill: false,
          resolveDependencies: (_, needed, { hostType }) => (hostType === 'html' ? needed : []),
        },
      },
    }),
    transform: {
      filter: { code: '.worker.ts' },
      handler(code, importer) {
        return code.replaceAll(WORKER_URL, (_, path: string) => {
          const chunk = this.emitFile({ type: 'chunk', id: resolve(dirname(importer), path) });
          return `import.meta.ROLLUP_FILE_URL_${chunk}`;
        });
      },
    },
  };
}
