import { describeFrames } from '../runtime/frames';
import { loadCharacter } from '../runtime/load';
import { type ProjectOptions, withProject } from './project';
import { printJson, printWarnings } from './terminal';

export function pose(path: string, options: ProjectOptions & { time: number[] }): Promise<void> {
  return withProject(path, options, async ({ library, project, character }) => {
    const loaded = await loadCharacter(library, project, character);
    printWarnings(loaded.warnings);
    printJson({ frames: describeFrames(loaded, options.time) });
  });
}
