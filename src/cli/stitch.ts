import { projectJson } from '../project/save';
import { createLibrary } from '../runtime/library';
import { stitch } from '../runtime/stitch';
import { folderHost } from './files';
import { type StripFlags, toStripSettings } from './flags';
import { printLines, printWarnings } from './terminal';

/** Prints a project, in which the paths are as they were given. */
export async function printStitched(
  motions: string[],
  flags: StripFlags & { model: string },
): Promise<void> {
  const library = createLibrary(folderHost('.'));
  const { project, warnings } = await stitch(library, flags.model, motions, toStripSettings(flags));
  printWarnings(warnings);
  printLines(projectJson(project).trimEnd().split('\n'));
}
