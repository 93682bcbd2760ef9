import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from '@playwright/test';
import { zipSync } from 'fflate';

/** One of the sample's files, as a stand-in for a user's. */
export function sampleFile(name: string): Buffer {
  return readFileSync(`public/sample/${name}`);
}

/** Writes a file for the running test to drop, and returns its path. */
export function userFile(name: string, content: string | Uint8Array): string {
  const path = test.info().outputPath('files', name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export function zipFolder(folder: string): Uint8Array {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const entries = paths.map((path) => [relative(folder, path), readFileSync(path)]);
  return zipSync(Object.fromEntries(entries), { level: 0 });
}
