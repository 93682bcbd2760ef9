import { createPose } from '../../src/rig/pose';
import { degreesBetween } from '../../src/testing/build';
import { type Comparison, checkSame } from '../compare';
import { evaluatorOf, RIG, randomStream, swingingClip } from './swinging';

const POSES = 200;
const STEP_SECONDS = 0.5;
const WINDOW_SECONDS = 0.2;

/** Poses at random times on a layer of 10,000 strips joined by windows, and on one of 10. */
export function strips(): Comparison {
  const clips = [0, 1].map(swingingClip);
  const [many, few] = [10_000, 10].map((count) => {
    const list = Array.from({ length: count }, (_, n) => ({
      file: `${n % 2}`,
      start: n * STEP_SECONDS,
      out: STEP_SECONDS + WINDOW_SECONDS,
    }));
    const { poseAt } = evaluatorOf(clips, [{ strips: list }]);
    const pose = createPose(RIG);
    const random = randomStream();
    // In the last window. This also lays the whole ground path, which is done once for each edit.
    poseAt(pose, (count - 1) * STEP_SECONDS + WINDOW_SECONDS / 2);
    return {
      last: pose.rotations.slice(-4),
      run(): void {
        for (let n = 0; n < POSES; n++) poseAt(pose, random() * count * STEP_SECONDS);
      },
    };
  });
  checkSame('Degrees between the last windows', degreesBetween(many.last, few.last), 0.005);
  return { numerator: many.run, denominator: few.run, count: POSES };
}
