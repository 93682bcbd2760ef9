import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import type { Plugin } from 'vite';
import { DOWNLOADS } from '../../src/base/downloads.ts';

type Files = Record<string, Uint8Array>;

const EXAMPLE_FILES = ['mannequin.vrm', 'idle.vrma', 'wave.vrma', 'bow.vrma'];

/** Sorts the bundle into the player's folder and the plugin's, and zips each for the editor. */
export function packages(): Plugin {
  return {
    name: 'packages',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const built: Files = {};
        for (const [name, file] of Object.entries(bundle))
          built[name] = Buffer.from(file.type === 'chunk' ? file.code : file.source);
        const { 'kasane-player.js': element, 'kasane.js': tags, ...parts } = built;
        const shared = { ...parts, LICENSE: readFileSync('LICENSE') };
        const player = { 'kasane-player.js': element, ...shared };
        const plugin = {
          'init.ks': readFileSync('src/player/tyrano/init.ks'),
          'kasane.js': tags,
          ...shared,
          'tyranoscript.md': readFileSync('docs/tyranoscript.md'),
          'tyranoscript.ja.md': readFileSync('docs/tyranoscript.ja.md'),
          'example/example.ks': readFileSync('examples/tyranoscript/example.ks'),
          ...Object.fromEntries(
            EXAMPLE_FILES.map((name) => [`example/${name}`, readFileSync(`public/sample/${name}`)]),
          ),
        };
        writeFolder('lib/standalone', player);
        writeFolder('lib/tyranoscript/kasane', plugin);
        write(join('dist', DOWNLOADS.player), zipSync({ kasane: player }));
        write(join('dist', DOWNLOADS.tyranoscript), zipSync({ kasane: plugin }));
      },
    },
  };
}

function writeFolder(folder: string, files: Files): void {
  rmSync(folder, { recursive: true, force: true });
  for (const [name, bytes] of Object.entries(files)) write(join(folder, name), bytes);
}

function write(path: string, bytes: Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
}
