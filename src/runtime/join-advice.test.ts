import { describe, expect, it } from 'vitest';
import { measureQuality } from '../analyze/quality/measure';
import { render } from '../base/text';
import { applyJoin } from '../project/edits/apply-join';
import type { Project } from '../project/schema';
import { hasCorpus } from '../testing/corpus';
import { corpusLibrary, projectOf } from '../testing/library';
import { NO_LINKS, PMX, VRM } from '../testing/transitions';
import { adviseJoin } from './join-advice';
import { loadCharacter } from './load';

const ROBOT = 'models/robot-expressive/RobotExpressive.glb';

/** The project after each join that is offered. */
async function offers(model: string, strips: object[]): Promise<Project[]> {
  const project = projectOf(model, [{ strips }]);
  const found = await adviseJoin(corpusLibrary(), project, stripsOf(project)[1].id);
  if ('refusal' in found) throw new Error(render(found.refusal));
  return found.options.map((option) => applyJoin(project, option, NO_LINKS));
}

const stripsOf = (project: Project) => project.characters[0].layers[0].strips;

/** The kinds of the findings before `seconds` from the end. */
async function findings(project: Project, seconds = 0): Promise<string[]> {
  const { evaluator, durationSeconds } = await loadCharacter(corpusLibrary(), project);
  return measureQuality(evaluator, durationSeconds - seconds).map(({ kind }) => kind);
}

describe.skipIf(!hasCorpus)('Smart join on real files', { timeout: 120_000 }, () => {
  it.each([VRM, PMX])('does not repeat a take across its open seam, on %s', async (model) => {
    const walk = { file: 'motions/bvh/cmu_12_01_walk.bvh', in: 1 / 120, loop: 2 };
    for (const joined of await offers(model, [
      walk,
      { file: 'motions/fbx/pab_run.fbx', start: 8.4 },
    ])) {
      expect(stripsOf(joined)[0].loop).toBeLessThanOrEqual(2);
      // The pop between the two passes was there before.
      expect(await findings(joined)).toEqual(['pop']);
    }
  });

  it('gives a run in place its travel, unless it is meant to stay', async () => {
    const walk = { file: 'motions/fbx/pab_walk.fbx', loop: 3 };
    const run = { file: 'motions/vmd/run_H01_f0-24.vmd', start: 3.7, loop: 3 };
    const [[free], [kept]] = [
      await offers(VRM, [walk, run]),
      await offers(VRM, [walk, { ...run, root: 'inPlace' }]),
    ];
    expect(stripsOf(free).map(({ travel }) => travel)).toEqual([false, true]);
    expect(await findings(free)).not.toContain('slide');
    expect(stripsOf(kept)[1]).toMatchObject({ travel: false, root: 'inPlace' });
  });

  it.each([ROBOT, VRM, PMX])(
    'joins cartoon cycles whose feet barely touch, on %s',
    async (model) => {
      const [best] = await offers(model, [
        { file: ROBOT, clip: 'Walking', loop: 3 },
        { file: ROBOT, clip: 'Running', start: 2.6, loop: 3 },
      ]);
      expect(stripsOf(best)).toMatchObject([{ travel: true }, { travel: true }]);
      // The run's last frame jumps by itself.
      expect(await findings(best, 0.1)).toEqual([]);
    },
  );
});
