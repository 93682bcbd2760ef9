import { describeFrames } from '../runtime/frames';
import { loadCharacter } from '../runtime/load';
import { withPhysics } from '../runtime/physics';
import { withProject } from './project';
import { printJson, printWarnings } from './terminal';

export function pose(
  path: string,
  options: { character?: string; physics: boolean; time: number[] },
): Promise<void> {
  return withProject(path, options.character, async ({ library, project, character }) => {
    const loaded = await loadCharacter(library, project, character, Math.max(...options.time));
    printWarnings(loaded.warnings);
    const simulated = options.physics
      ? await withPhysics(loaded.evaluator, { durationSeconds: 0 })
      : undefined;
    try {
      const evaluator = simulated ?? loaded.evaluator;
      const frames = describeFrames({ ...loaded, evaluator }, options.time);
      printWarnings(simulated?.physicsWarnings ?? []);
      printJson({ frames });
    } finally {
      simulated?.dispose();
    }
  });
}
