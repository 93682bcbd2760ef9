import { basename } from 'node:path';
import { noClips } from '../bake/bake';
import type { SetClip } from '../bake/options';
import { blame, type Warning } from '../base/problem';
import type { Library } from '../runtime/library';
import type { InputMotion } from './convert-inputs';

/** Every clip of the inputs, for one set, and the problem of each input that has none to give. */
export async function gatherSet(
  library: Library,
  inputs: readonly InputMotion[],
): Promise<{ clips: SetClip[]; problems: Warning[] }> {
  const clips: SetClip[] = [];
  const problems: Warning[] = [];
  for (const { path: file, name } of inputs) {
    try {
      const { summary } = await library.load(file);
      if (summary.clips.length === 0) throw noClips(file);
      // A file's only clip goes by the file's name, which its author is likelier to have chosen.
      const isOnly = summary.clips.length === 1;
      for (const { name: clip } of summary.clips)
        clips.push({ file, clip, name: isOnly ? basename(name) : clip });
    } catch (error) {
      problems.push(blame(error, file).problem);
    }
  }
  return { clips, problems };
}
