import { packClip } from '../bind/pack/pack';
import type { Clip } from '../rig/clip';
import type { Quat, Vec3 } from '../rig/math';
import { createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, worldPosition, worldRotation } from '../rig/world';
import { compileCharacter, type Evaluator } from '../runtime/evaluator';
import { bindOptions } from '../runtime/request';
import { degreesBetween, nodeNamed } from './build';
import { type LayersFile, projectOf } from './library';

/** One pose, queried by bone name. */
export interface PoseSnapshot {
  pose: Pose;
  /** A bone's rotation angle in its parent's space, in degrees. */
  angle(bone: string): number;
  position(bone: string): Vec3;
  rotation(bone: string): Quat;
  morph(name: string): number;
}

export interface PlayedLayers {
  evaluator: Evaluator;
  at(time: number): PoseSnapshot;
}

/** Plays layers as a project file would have them, over clips of `rig` that strips name by `clip`. */
export function play(rig: Rig, clips: Record<string, Clip>, layers: LayersFile): PlayedLayers {
  const [character] = projectOf('model', layers).characters;
  const evaluator = compileCharacter(character, rig, (strip) =>
    packClip(rig, clips[strip.clip ?? ''], bindOptions(strip).matchHeading),
  );
  return { evaluator, at: (time) => snapshotAt(evaluator, time) };
}

export function snapshotAt(evaluator: Evaluator, time: number): PoseSnapshot {
  const { rig } = evaluator;
  const pose = createPose(rig);
  evaluator.poseAt(pose, time);
  const world = createWorld(rig, pose);
  return {
    pose,
    angle: (bone) => degreesBetween(pose.rotations.subarray(4 * nodeNamed(rig, bone))),
    position: (bone) => worldPosition(world, nodeNamed(rig, bone)).toArray(),
    rotation: (bone) => worldRotation(world, nodeNamed(rig, bone)).toArray(),
    morph: (name) => pose.morphs[rig.morphs.findIndex((morph) => morph.name === name)],
  };
}
