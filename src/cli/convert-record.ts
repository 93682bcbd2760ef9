import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { realPath } from './files';
import type { OutputFile } from './write-outputs';

const NAME = '.kasane-outputs';

/**
 * The files that `convert` has written into a folder that it also searches. Nothing else can tell
 * an earlier output from a recording of the same name. It is a hidden file in `sha256sum` format.
 */
export class OutputRecord {
  static async read(folder: string): Promise<OutputRecord> {
    const lines = await readFile(join(folder, NAME), 'utf8').catch(() => '');
    const entries = [...lines.matchAll(/^([0-9a-f]{64}) {2}(.+)$/gm)];
    return new OutputRecord(folder, new Map(entries.map(([, hash, name]) => [name, hash])));
  }

  private constructor(
    private readonly folder: string,
    private readonly hashes: Map<string, string>,
  ) {}

  /** Whether `path` is an earlier output. One that has been edited counts as the user's own. */
  async has(path: string): Promise<boolean> {
    const hash = this.hashes.get(this.nameOf(path));
    const bytes = hash && (await readFile(path).catch(() => undefined));
    return bytes ? hashOf(bytes) === hash : false;
  }

  /** Records `files`, and returns the updated record as one more file to write with them. */
  with(files: readonly OutputFile[]): OutputFile {
    for (const { path, bytes } of files) this.hashes.set(this.nameOf(path), hashOf(bytes));
    const lines = [...this.hashes].map(([name, hash]) => `${hash}  ${name}\n`);
    return { path: join(this.folder, NAME), bytes: Buffer.from(lines.sort().join('')) };
  }

  private nameOf(path: string): string {
    return relative(realPath(this.folder), realPath(path)).replaceAll(sep, '/');
  }
}

function hashOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}
