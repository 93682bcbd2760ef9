import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'vite';

/** A build of the `kasane` command, in a folder that also holds the files that it works on. */
export interface BuiltCommand {
  folder: string;
  /** Runs it as a process of its own, and returns what it printed. */
  run(words: string[], nodeFlags?: string[]): string;
}

/** Builds the command as it is published, and removes its folder after `work`. */
export async function withCommand<T>(work: (command: BuiltCommand) => Promise<T>): Promise<T> {
  // Beside the benchmark's bundle, from where Node finds the installed packages.
  const folder = mkdtempSync(join(dirname(process.argv[1]), 'command-'));
  const run = (words: string[], nodeFlags: string[] = []): string =>
    execFileSync(process.execPath, [...nodeFlags, 'lib/kasane.js', ...words], {
      cwd: folder,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  try {
    const outDir = join(folder, 'lib');
    await build({ configFile: 'vite.lib.config.ts', logLevel: 'error', build: { outDir } });
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    return await work({ folder, run });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
