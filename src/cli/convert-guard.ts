import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { formatOfName } from '../formats/table';
import type { ConvertFlags } from './bake-flags';
import type { InputSearch } from './convert-inputs';
import { isExportFile } from './convert-record';
import { realPath } from './files';
import { protectProject } from './protect';
import { checkWritable } from './write-outputs';

/**
 * Returns a function that refuses an output that must not replace what is at its path. Among the
 * inputs any file may be an original, so there only `--force` replaces one, and never an input.
 */
export function createGuard(
  { inputs, folders }: InputSearch,
  flags: ConvertFlags,
): (path: string) => Promise<void> {
  const motions = inputs.map(({ path }) => path);
  const sources = new Set([flags.model, ...motions].map(realPath));
  const homesOf = (paths: string[]): string[] => [
    ...new Set(paths.flatMap((path) => [dirname(realPath(path)), realPath(dirname(path))])),
  ];
  const [inputFolders, motionFolders] = [homesOf([flags.model, ...motions]), homesOf(motions)];
  const isAmongInputs = (folder: string): boolean =>
    inputFolders.some((each) => isWithin(each, folder)) ||
    [...folders].some((each) => isWithin(folder, each));
  const isShared = isAmongInputs(realPath(flags.output));
  const formats = new Set(motions.map(formatOfName));
  /** Below a motion that was named by itself, a file of its format may be another take. */
  const mayBeTake = async (target: string): Promise<boolean> =>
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
    // A link can lead out of an output folder that is otherwise apart from the inputs.
    if (flags.force) return;
    if (!(isShared || isAmongInputs(dirname(target)) || (await mayBeTake(target)))) return;
    const why = text`It already exists, in a folder that is shared with the inputs. Choose another output folder, or add --force to replace it.`;
    throw new InputError('output-exists', why, path);
  };
}

/** Whether a real path is `folder`, or lies below it. */
function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
