import { bake as bakeProject } from '../bake/bake';
import { wantsClipFiles } from '../bake/presets';
import { findRanges } from '../bake/ranges';
import { checkTexts, sizeText } from '../bake/report';
import { folderOf, stem } from '../base/paths';
import { render } from '../base/text';
import { collectIfGrown } from './collect';
import { type BakeFlags, toBakeOptions } from './flags';
import { withProject } from './project';
import { protectOthers, protectSources } from './protect';
import { createProgressBar, printCredits, printLines, printNote, printWarnings } from './terminal';
import { placeFile, writeOutputs } from './write-outputs';

export function bake(path: string, flags: BakeFlags): Promise<void> {
  const { output, range, allRanges } = flags;
  return withProject(path, flags.character, async ({ library, project, character }) => {
    // Clips alone are named after the output, which may then be the character's own file.
    const isOnlyName = flags.animationOnly && wantsClipFiles(flags);
    if (!isOnlyName) await protectSources(path, project, [output.path]);
    const ranges = range || allRanges ? findRanges(project, range) : undefined;
    const { format } = output;
    const options = { ...toBakeOptions(flags), format, name: stem(output.path), character, ranges };
    const bar = createProgressBar();
    const onProgress = (done: number): void => {
      collectIfGrown();
      bar.show(done);
    };
    const result = await bakeProject(
      library,
      project,
      { ...options, forgetsMotions: true },
      onProgress,
    ).finally(bar.clear);
    const files = result.files.map((file) =>
      placeFile(
        file,
        file.name === `${options.name}.${format}` ? output.path : folderOf(output.path) + file.name,
      ),
    );
    const paths = files.map((file) => file.path);
    // The names of numbered parts and per-range files are known only after the export.
    await protectSources(path, project, paths);
    if (!flags.force) await protectOthers(paths.filter((each) => each !== output.path));
    printWarnings(result.warnings);
    const sizes = await writeOutputs(files);

    const counts = result.counts.map(({ label, value }) => `${render(label)}: ${value}.`);
    const size = sizeText(sizes.reduce((sum, each) => sum + each, 0));
    printCredits(result.credits);
    printNote([`Size: ${render(size)}.`, ...counts].join(' '));
    for (const line of checkTexts(result, (ranges?.length ?? 0) > 1)) printNote(render(line));
    printLines(paths);
  });
}
