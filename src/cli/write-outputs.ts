import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { collectIfGrown } from './collect';
import { causeOf, realPath } from './files';

export interface OutputFile {
  path: string;
  readonly bytes: Uint8Array;
}

/** A file at a path. Its bytes are not read yet, as they may be made on demand. */
export function placeFile(file: Pick<OutputFile, 'bytes'>, path: string): OutputFile {
  return {
    path,
    get bytes() {
      return file.bytes;
    },
  };
}

/**
 * Writes all the files beside their targets and only then renames them, so that a failure leaves
 * existing files untouched. Ctrl+C takes effect before or after, never in between. If a target is a
 * link, the file that it points to is written. Returns the size of each.
 */
export async function writeOutputs(files: readonly OutputFile[]): Promise<number[]> {
  const writes = files.map((file, i) => {
    const target = realPath(file.path);
    return {
      file,
      target,
      partial: join(dirname(target), `.kasane-${process.pid}-${i}.partial`),
    };
  });
  const forEachWrite = (step: (write: (typeof writes)[number]) => void): void => {
    for (const write of writes) {
      try {
        step(write);
      } catch (error) {
        for (const { partial } of writes) if (existsSync(partial)) rmSync(partial);
        throw unwritable(write.file.path, error);
      }
    }
  };
  const sizes: number[] = [];
  await uninterrupted(() => {
    forEachWrite(({ file: { path, bytes }, target, partial }) => {
      const replaced = replaceable(path);
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(partial, bytes);
      sizes.push(bytes.length);
      collectIfGrown();
      if (replaced) chmodSync(partial, replaced.mode & 0o777);
    });
    forEachWrite(({ partial, target }) => renameSync(partial, target));
  });
  return sizes;
}

/** Throws, before any work is done, for a path that `writeOutputs` would refuse. */
export function checkWritable(path: string): void {
  try {
    replaceable(path);
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** The file at `path`, if any. A rename would replace it whatever its type or permissions. */
function replaceable(path: string): Stats | undefined {
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
  const info = statSync(path, { throwIfNoEntry: false });
  if (!info) throw new Error('it is a link to nothing');
  if (info.isDirectory()) throw new Error('it is a folder');
  if (!info.isFile()) throw new Error('it is not an ordinary file');
  // The mode is checked too, since `accessSync` always passes for the superuser.
  if ((info.mode & 0o222) === 0) throw new Error('it is read-only');
  accessSync(path, constants.W_OK);
  return info;
}

function unwritable(path: string, error: unknown): InputError {
  return new InputError('unwritable', text`It cannot be written (${causeOf(error)}).`, path);
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Defers a signal that would end the process during `work`, and raises it again afterwards. */
async function uninterrupted(work: () => void): Promise<void> {
  const held: NodeJS.Signals[] = [];
  const hold = (signal: NodeJS.Signals): number => held.push(signal);
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    work();
  } finally {
    // Signals arrive when the event loop polls, which takes at most two turns.
    await nextTurn();
    await nextTurn();
    for (const signal of SIGNALS) process.off(signal, hold);
    if (held.length > 0) process.kill(process.pid, held[0]);
  }
}
