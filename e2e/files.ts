import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from '@playwright/test';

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
