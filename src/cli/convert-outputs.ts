import { basename, dirname, extname, join } from 'node:path';
import { EVENTS_SUFFIX } from '../bake/metadata';
import { createNamer } from '../bake/names';
import type { BakeResult, SetClip } from '../bake/options';
import type { InputMotion } from './convert-inputs';
import type { ConvertJob } from './convert-job';
import { realPath } from './files';
import { type ConvertFlags, toBakeOptions, toStripSettings } from './flags';
import { type OutputFile, placeFile } from './write-outputs';

export interface PlacedJob extends ConvertJob {
  /** Where its output goes. */
  folder: string;
}

/** Names the outputs in input order, so that none replaces another output or an input. A set of `clips` is one job. */
export function planOutputs(
  inputs: InputMotion[],
  flags: ConvertFlags,
  clips?: SetClip[],
): { jobs: PlacedJob[]; filesOf(job: PlacedJob, result: BakeResult): OutputFile[] } {
  const extension = `.${flags.to}`;
  const bare = (path: string): string => path.slice(0, -extension.length);
  const nameOf = createNamer();
  const claim = (folder: string, name: string): string =>
    basename(nameOf(join(realPath(folder), name)));

  // An input that is a link has two paths to protect: its own, and its target's.
  const places = [flags.model, ...inputs.map(({ path }) => path)]
    .flatMap((path) => [join(realPath(dirname(path)), basename(path)), realPath(path)])
    .filter((path) => extname(path).toLowerCase() === extension);
  for (const path of new Set(places)) nameOf(bare(path));

  const strip = { ...toStripSettings(flags), travel: flags.travel ?? false };
  const options = { ...toBakeOptions(flags), format: flags.to, strip, clips };
  const outputs = flags.set === undefined ? inputs : [{ path: flags.set, name: flags.set }];
  const jobs = outputs.map(({ path, name }): PlacedJob => {
    const folder = join(flags.output, dirname(name));
    const own = { ...options, name: claim(folder, basename(name)) };
    return { model: flags.model, motion: path, options: own, folder };
  });
  return {
    jobs,
    filesOf: ({ folder, options: { name: planned } }, { files }) =>
      files.map((file) => {
        const { name } = file;
        if (name === planned + EVENTS_SUFFIX) return placeFile(file, join(folder, name));
        // The names of per-clip files and numbered parts are known only after the export.
        const free = bare(name) === planned ? planned : claim(folder, bare(name));
        return placeFile(file, join(folder, free + extension));
      }),
  };
}
