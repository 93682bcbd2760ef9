import { realpathSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { checkLimit, LIMITS } from '../base/limits';
import { folderOf, normalizePath } from '../base/paths';
import { blame, InputError, messageOf, unreadable } from '../base/problem';
import { text } from '../base/text';
import type { Host } from '../runtime/library';

/** How far below a model's folder to look for a texture that is not where the model says. */
const SEARCH_DEPTH = 4;

/** The files under `folder`. A path may be relative to it, or absolute. */
export function folderHost(folder: string): Host {
  return {
    // A project that was written on Windows may have backslashes in its paths.
    readFile: async (path) =>
      (await readIfPresent(resolve(folder, path), path)) ??
      readIfPresent(resolve(folder, normalizePath(path)), path),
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
    throw error instanceof InputError ? blame(error, name) : unreadable(causeOf(error), name);
  }
}

/** Whether two paths lead to one existing file, even through links or in another letter case. */
export async function isSameFile(a: string, b: string): Promise<boolean> {
  const [one, other] = await Promise.all(
    [a, b].map((path) => stat(path, { bigint: true }).catch(() => undefined)),
  );
  if (!one || !other) return false;
  // Some network drives have no inode numbers.
  return one.ino === 0n
    ? resolve(a) === resolve(b)
    : one.dev === other.dev && one.ino === other.ino;
}

/** An absolute path with its links resolved, as far as the path exists. */
export function realPath(path: string): string {
  const whole = resolve(path);
  try {
    return realpathSync.native(whole);
  } catch {
    return dirname(whole) === whole ? whole : join(realPath(dirname(whole)), basename(whole));
  }
}

/** The readable part of a system error such as `EACCES: permission denied, open '/x'`. */
export function causeOf(error: unknown): string {
  const message = messageOf(error);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
