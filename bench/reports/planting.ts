import { createPose } from '../../src/rig/pose';
import { createEvaluator } from '../../src/runtime/evaluator';
import { loadCharacter } from '../../src/runtime/load';
import { corpusLibrary, projectOf } from '../../src/testing/library';
import { PMX } from '../../src/testing/transitions';

/** What `plantFeet` adds to an edit and to a frame, on Gene. */

const WALK = 'motions/fbx/pab_walk.fbx';
const TRIES = 15;
const TIMELINES = {
  '2 walks': [0, 1].map((start) => ({ file: WALK, start })),
  '200 walks': Array.from({ length: 200 }, (_, start) => ({ file: WALK, start })),
  'standing for 3 minutes': [{ file: 'motions/vrma/idle_loop.vrma', loop: 18 }],
};

/** The least processor time that `work` takes in several tries. */
function milliseconds(work: (attempt: number) => void): number {
  const tries = Array.from({ length: TRIES }, (_, attempt) => {
    const before = process.cpuUsage();
    work(attempt);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return Math.min(...tries);
}

for (const [name, strips] of Object.entries(TIMELINES)) {
  for (const plantFeet of [false, true]) {
    const project = projectOf(PMX, [{ strips: strips.map((strip) => ({ ...strip, plantFeet })) }]);
    const { evaluator, durationSeconds } = await loadCharacter(corpusLibrary(), project);
    const pose = createPose(evaluator.rig);
    const edit = milliseconds(() =>
      createEvaluator(evaluator.compiled).poseAt(pose, durationSeconds - 2),
    );
    const frames = Math.min(1200, Math.floor(60 * durationSeconds));
    const playing = Array.from({ length: TRIES }, () => createEvaluator(evaluator.compiled));
    for (const { poseAt } of playing) poseAt(pose, 0);
    const play = milliseconds((attempt) => {
      for (let frame = 1; frame <= frames; frame++) playing[attempt].poseAt(pose, frame / 60);
    });
    const label = `${name}${plantFeet ? ', planted' : ''}`.padEnd(34);
    const frame = (play / frames).toFixed(2);
    console.log(`${label}edit and first pose ${edit.toFixed(1)} ms\tframe ${frame} ms`);
  }
}
