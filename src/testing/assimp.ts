import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BakedFile } from '../bake/writer';

/** Has assimp read a file, and write it in one of its own export formats, such as `glb2`. */
export function throughAssimp({ name, bytes }: BakedFile, format: string): Uint8Array {
  const folder = mkdtempSync(join(tmpdir(), 'kasane-assimp-'));
  try {
    writeFileSync(join(folder, name), bytes);
    execFileSync('assimp', ['export', name, 'converted', `-f${format}`], { cwd: folder });
    return readFileSync(join(folder, 'converted'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
