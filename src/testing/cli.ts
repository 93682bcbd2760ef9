import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

/** The built command, which is what users run. */
export const COMMAND = process.env.KASANE_CLI
  ? resolve(process.env.KASANE_CLI)
  : fileURLToPath(new URL('../../lib/kasane.js', import.meta.url));

interface CommandResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** A folder that holds `files` until the test ends, and a way to run the command in it. */
export function commandIn(files: Record<string, string | Uint8Array>): {
  folder: string;
  kasane(...words: string[]): CommandResult;
} {
  if (!existsSync(COMMAND)) throw new Error('Run "npm run build" before the tests.');
  const folder = mkdtempSync(join(tmpdir(), 'kasane-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return {
    folder,
    kasane: (...words) =>
      spawnSync(process.execPath, [COMMAND, ...words], { cwd: folder, encoding: 'utf8' }),
  };
}
