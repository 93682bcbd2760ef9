import { createPose } from '../rig/pose';
import type { Evaluator } from '../runtime/evaluator';

/** Returns a function that gives the keyed weight of a morph at a time. */
export function morphReader({ rig, poseAt }: Evaluator): (name: string, time: number) => number {
  const pose = createPose(rig);
  return (name, time) => {
    const morph = rig.morphs.findLastIndex((each) => each.name === name);
    if (morph < 0) throw new Error(`The character has no morph ${name}.`);
    poseAt(pose, time);
    return pose.morphs[morph];
  };
}
