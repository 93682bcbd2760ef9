import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { formatOfName } from '../formats/table';
import type { InputSearch } from './convert-inputs';
import { realPath } from './files';
import type { ConvertFlags } from './flags';
import { isExportFile } from './own-export';
import { protectProject } from './protect';
import { checkWritable } from './write-outputs';

/**
 * Returns a function that throws if an output must not replace the file at its path. In an input
 * folder any file may be an original, so only `--force` replaces one there, and never an input.
 */
export function createGuard(
  { inputs, folders }: InputSearch,
  flags: ConvertFlags,
): (path: string) => Promise<void> {
  const motions = inputs.map(({ path }) => path);
  const sources = new Set([flags.model, ...motions].map(realPath));
  const foldersOf = (paths: string[]): string[] => [
    ...new Set(paths.flatMap((path) => [dirname(realPath(path)), realPath(dirname(path))])),
  ];
  const [inputFolders, motionFolders] = [foldersOf([flags.model, ...motions]), foldersOf(motions)];
  const isAmongInputs = (folder: string): boolean =>
    inputFolders.some((each) => isWithin(each, folder)) ||
    [...folders].some((each) => isWithin(folder, each));
  const isShared = isAmongInputs(realPath(flags.output));
  const formats = new Set(motions.map(formatOfName));
  /** Under the folder of an input motion, a file of the same format may be another recording. */
  const mayBeRecording = async (target: string): Promise<boolean> =>
    formats.has(formatOfName(target)) &&
    motionFolders.some((each) => isWithin(target, each)) &&
    !(await isExportFile(target));

  return async (path) => {
    if (!existsSync(path)) return;
    const target = realPath(path);
    if (sources.has(target)) {
      const why = text`This is a link to an input, so the export must not replace it.`;
      throw new InputError('output-is-source', why, path);
    }
    checkWritable(path);
    await protectProject(path);
    // A link can lead from a separate output folder back into the inputs.
    if (flags.force) return;
    if (!(isShared || isAmongInputs(dirname(target)) || (await mayBeRecording(target)))) return;
    const why = text`It already exists, in a folder that is shared with the inputs. Choose another output folder, or add --force to replace it.`;
    throw new InputError('output-exists', why, path);
  };
}

/** Whether a real path is `folder`, or lies below it. */
function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
