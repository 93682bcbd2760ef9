import { bake as bakeProject } from '../bake/bake';
import type { ExportFormat } from '../bake/formats';
import { folderOf, stem } from '../core/paths';
import { writeOutput } from './files';
import { type ProjectOptions, withProject } from './project';
import { printLines, printWarnings } from './terminal';

export interface BakeFlags extends ProjectOptions {
  output: { path: string; format: ExportFormat };
  fps?: number;
  tolerance?: number;
  animationOnly?: boolean;
}

export function bake(path: string, flags: BakeFlags): Promise<void> {
  const { output, fps, tolerance, animationOnly } = flags;
  return withProject(path, flags, async ({ library, project, character }) => {
    const options = {
      format: output.format,
      name: stem(output.path),
      character,
      fps,
      animationOnly,
      toleranceMm: tolerance,
    };
    const { files, warnings } = await bakeProject(library, project, options);
    printWarnings(warnings);
    for (const { name, bytes } of files) {
      const target = files.length === 1 ? output.path : folderOf(output.path) + name;
      await writeOutput(target, bytes);
      printLines([target]);
    }
  });
}
