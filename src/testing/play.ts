import { packClip } from '../core/bind/pack';
import type { Clip } from '../core/clip';
import type { Quat, Vec3 } from '../core/math';
import { createPose, type Pose } from '../core/pose';
import type { Rig } from '../core/rig';
import { createWorld, worldPosition, worldRotation } from '../core/world';
import { compileCharacter, type Performer } from '../runtime/performer';
import { degreesBetween, nodeNamed } from './build';
import { type LayersFile, projectOf } from './library';

/** One pose, with its bones by name. */
export interface Shot {
  pose: Pose;
  /** How far a bone is turned in its parent's space, in degrees. */
  angle(bone: string): number;
  position(bone: string): Vec3;
  rotation(bone: string): Quat;
  morph(name: string): number;
}

export interface Playback {
  performer: Performer;
  at(time: number): Shot;
}

/** Plays layers as a project file would have them, over clips of `rig` that strips name by `clip`. */
export function play(rig: Rig, clips: Record<string, Clip>, layers: LayersFile): Playback {
  const [character] = projectOf('model', layers).characters;
  const performer = compileCharacter(character, rig, (strip) =>
    packClip(rig, clips[strip.clip ?? ''], strip.matchHeading),
  );
  return { performer, at: (time) => shoot(performer, time) };
}

export function shoot(performer: Performer, time: number): Shot {
  const { rig } = performer;
  const pose = createPose(rig);
  performer.poseAt(pose, time);
  const world = createWorld(rig, pose);
  return {
    pose,
    angle: (bone) => degreesBetween(pose.rotations.subarray(4 * nodeNamed(rig, bone))),
    position: (bone) => worldPosition(world, nodeNamed(rig, bone)).toArray(),
    rotation: (bone) => worldRotation(world, nodeNamed(rig, bone)).toArray(),
    morph: (name) => pose.morphs[rig.morphs.findIndex((morph) => morph.name === name)],
  };
}
