import { readPmx } from '../formats/pmx/read';
import { readVmd } from '../formats/vmd/read';
import { type Clip, sampleClip } from '../rig/clip';
import { createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, worldPosition } from '../rig/world';
import { createMmdFinisher } from '../solve/mmd/finish';
import { type SolvedMotion, type SolveOptions, solveMmdMotion } from '../solve/mmd/solve';
import { nodeNamed } from './build';
import { filesNamed } from './mmd-bytes';
import { buildPmx, type PmxFixture } from './mmd-pmx';
import { buildVmd, type VmdFixture } from './mmd-vmd';

export async function pmxRig(model: PmxFixture): Promise<Rig> {
  return (await readPmx(buildPmx(model), filesNamed())).rig;
}

export function solveVmd(
  rig: Rig,
  motion: VmdFixture | Uint8Array,
  options: Partial<SolveOptions> = {},
): SolvedMotion {
  const asset = readVmd(motion instanceof Uint8Array ? motion : buildVmd(motion));
  return solveMmdMotion(asset.clips[0], asset.rig, rig, { ik: true, ...options });
}

/** A finished pose, queried by bone name. */
export interface MmdSnapshot {
  pose: Pose;
  /** In the parent's space. */
  rotation(name: string): number[];
  /** In model space and MMD units. */
  position(name: string): number[];
}

/** Plays a clip on an MMD rig. All frames share one finisher. */
export function playMmd(rig: Rig, clip: Clip): (frame: number) => MmdSnapshot {
  const finisher = createMmdFinisher(rig);
  return (frame) => {
    const pose = createPose(rig);
    sampleClip(pose, clip, frame / 30);
    finisher.beforePhysics(pose);
    finisher.afterPhysics(pose);
    const world = createWorld(rig, pose);
    return {
      pose,
      rotation: (name) => [...pose.rotations.subarray(4 * nodeNamed(rig, name)).subarray(0, 4)],
      position: (name) =>
        worldPosition(world, nodeNamed(rig, name)).divideScalar(rig.space.metresPerUnit).toArray(),
    };
  };
}

export function distance(a: readonly number[], b: readonly number[]): number {
  return Math.hypot(...a.map((value, k) => value - b[k]));
}
