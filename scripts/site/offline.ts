import { createHash } from 'node:crypto';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { type Plugin, transformWithOxc } from 'vite';

const WORKER = 'service-worker.js';
const SOURCE = 'app/service-worker.ts';

/** Adds a service worker that keeps every file of the built site. */
export function offline(): Plugin {
  return {
    name: 'kasane-offline',
    apply: 'build',
    writeBundle: { sequential: true, order: 'post', handler: ({ dir = '' }) => writeWorker(dir) },
  };
}

/** A change to any file changes the worker's own bytes, which is how browsers learn of an update. */
export async function writeWorker(site: string): Promise<void> {
  const paths = (await readdir(site, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(site, join(parentPath, name)).replaceAll(sep, '/'))
    // Most servers refuse hidden files, and one refusal fails the whole download.
    .filter((path) => path !== WORKER && path !== 'index.html' && !/(^|\/)\./.test(path))
    .sort();
  const files: Record<string, string> = {};
  for (const path of paths) {
    files[encodeURI(path)] = `sha256-${digest(await readFile(join(site, path)))}`;
  }
  const page = await readFile(join(site, 'index.html'), 'utf8');
  // The last script imports the others, so its name changes with any of them.
  const entry = [...page.matchAll(/<script[^>]+src="\.\/([^"]+)"/g)].at(-1)?.[1];
  if (!entry) throw new Error('The built page has no script.');
  const { code } = await transformWithOxc(await readFile(SOURCE, 'utf8'), SOURCE);
  const version = digest(JSON.stringify([page, files, code])).slice(0, 12);
  const list = `const SITE = ${JSON.stringify({ version, entry, files })};\n`;
  // A classic script, which every browser takes, cannot hold the mark of a module.
  await writeFile(join(site, WORKER), list + code.replace(/^export \{\s*\};$/m, ''));
}

function digest(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('base64');
}
