import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { checkLimit, LIMITS } from '../core/limits';
import { folderOf } from '../core/paths';
import { blame, InputError } from '../core/problem';
import { text } from '../core/text';
import type { Host } from '../runtime/library';

/** How far below a model's folder to look for a texture that is not where the model says. */
const SEARCH_DEPTH = 4;

/** The files under `folder`. A path may be relative to it, or absolute. */
export function folderHost(folder: string): Host {
  return {
    readFile: (path) => readIfPresent(resolve(folder, path), path),
    async listFiles(near) {
      const found: string[] = [];
      let folders = [folderOf(near)];
      for (let depth = 0; depth <= SEARCH_DEPTH; depth++) {
        const deeper: string[] = [];
        for (const prefix of folders) {
          if (found.length > LIMITS.archiveEntries) return found;
          const entries = await readdir(resolve(folder, prefix), { withFileTypes: true }).catch(
            () => [],
          );
          for (const entry of entries) {
            if (!entry.isDirectory()) found.push(prefix + entry.name);
            else if (!/^(\.|node_modules$)/.test(entry.name))
              deeper.push(`${prefix}${entry.name}/`);
          }
        }
        folders = deeper;
      }
      return found;
    },
  };
}

export async function readInput(path: string): Promise<Uint8Array> {
  const bytes = await readIfPresent(path, path);
  if (bytes) return bytes;
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  throw new InputError(
    'not-found',
    isFolder ? text`It is a folder, not a file.` : text`The file was not found.`,
    path,
  );
}

async function readIfPresent(path: string, name: string): Promise<Uint8Array | undefined> {
  const info = await stat(path).catch(() => undefined);
  if (!info?.isFile()) return undefined;
  try {
    checkLimit('fileBytes', info.size);
    const { buffer, byteOffset, length } = await readFile(path);
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    throw error instanceof InputError
      ? blame(error, name)
      : new InputError('unreadable', text`It cannot be read (${causeOf(error)}).`, name);
  }
}

/** Writes beside the target and renames, so that a failure leaves what was there untouched. */
export async function writeOutput(path: string, bytes: Uint8Array): Promise<void> {
  const partial = join(dirname(path), `.${basename(path)}.${process.pid}.partial`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(partial, bytes);
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw new InputError('unwritable', text`It cannot be written (${causeOf(error)}).`, path);
  }
}

/** The readable part of a system error such as `EACCES: permission denied, open '/x'`. */
function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
