import { Euler, Quaternion, Vector3 } from 'three';
import { DEGREE } from '../rig/math';
import { resolveMorphs } from '../rig/morphs';
import { createPose } from '../rig/pose';
import { createWorld, worldPosition, worldRotation } from '../rig/world';
import type { Evaluator } from '../runtime/evaluator';

/** Returns a function that gives the keyed weight of a morph at a time. */
export function morphReader({ rig, poseAt }: Evaluator): (name: string, time: number) => number {
  const pose = createPose(rig);
  return (name, time) => {
    const morph = rig.morphs.findIndex((each) => each.name === name);
    if (morph < 0) throw new Error(`The character has no morph ${name}.`);
    poseAt(pose, time);
    return pose.morphs[morph];
  };
}

/** The same for the weight that the mesh shows, whether its target or an expression is keyed. */
export function shownReader({ rig, poseAt }: Evaluator): (name: string, time: number) => number {
  const [pose, shown] = [createPose(rig), new Float64Array(rig.morphs.length)];
  return (name, time) => {
    poseAt(pose, time);
    resolveMorphs(shown, rig, pose.morphs);
    return shown[rig.morphs.findIndex((each) => each.name === name && each.target)];
  };
}

/** The runs of frames, at 60 a second, in which a weight is above 0. */
export function pulsesOf(weightAt: (time: number) => number, seconds: number) {
  const pulses: { start: number; end: number; peak: number }[] = [];
  for (let frame = 0; frame <= 60 * seconds; frame++) {
    const [time, weight, last] = [frame / 60, weightAt(frame / 60), pulses.at(-1)];
    if (weight <= 0) continue;
    if (last?.end === (frame - 1) / 60)
      Object.assign(last, { end: time, peak: Math.max(last.peak, weight) });
    else pulses.push({ start: time, end: time, peak: weight });
  }
  return pulses;
}

/** Where a humanoid that rests facing +Z has its head and its eyes pointing. */
export function sightOf({ rig, poseAt }: Evaluator, time: number) {
  const pose = createPose(rig);
  poseAt(pose, time);
  const [rest, world] = [createWorld(rig), createWorld(rig, pose)];
  const { head = 0, leftEye = head, rightEye = head } = rig.roles;
  const turnOf = (node: number) =>
    worldRotation(world, node).multiply(worldRotation(rest, node).invert());
  // A VRM's eye bones only stand for its gaze, scaled by its range maps.
  const gaze = new Quaternion().setFromEuler(new Euler(pose.gaze[1], pose.gaze[0], 0, 'YXZ'));
  const eyes = rig.vrm ? turnOf(head).multiply(gaze) : turnOf(leftEye);
  const from = worldPosition(world, leftEye).lerp(worldPosition(world, rightEye), 0.5);
  const ahead = (turn: Quaternion) => new Vector3(0, 0, 1).applyQuaternion(turn);
  return {
    from,
    head: ahead(turnOf(head)),
    degreesFrom: (point: Iterable<number>) =>
      ahead(eyes).angleTo(new Vector3(...point).sub(from)) / DEGREE,
  };
}
