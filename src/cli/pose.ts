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
      ? await withPhysics(loaded.performer, { durationSeconds: 0 })
      : undefined;
    try {
      const performer = simulated ?? loaded.performer;
      const frames = describeFrames({ ...loaded, performer }, options.time);
      printWarnings(simulated?.physicsWarnings ?? []);
      printJson({ frames });
    } finally {
      simulated?.dispose();
    }
  });
}
