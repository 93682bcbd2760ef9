import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import type { Plugin } from 'vite';
import { DOWNLOADS } from '../../src/base/downloads.ts';

const BUILD = ['node_modules/vite/bin/vite.js', 'build', '--config', 'vite.standalone.config.ts'];

/** The development server builds the stand-alone player when the editor first asks for it. */
export function devDownloads(): Plugin {
  let built: Promise<unknown> | undefined;
  return {
    name: 'dev-downloads',
    configureServer({ middlewares }) {
      for (const path of Object.values(DOWNLOADS)) {
        middlewares.use(`/${path}`, (_, response, next) => {
          built ??= promisify(execFile)(process.execPath, BUILD, {
            env: { ...process.env, NODE_ENV: 'production' },
          });
          built.then(async () => response.end(await readFile(`dist/${path}`))).catch(next);
        });
      }
    },
  };
}
