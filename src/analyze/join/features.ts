import { Box3 } from 'three';
import { legsOf } from '../../bind/feet/legs';
import type { BoundClip } from '../../rig/bound-clip';
import { narrowClip } from '../../rig/narrow';
import { createPose, type Pose } from '../../rig/pose';
import { chainsTo, type Rig } from '../../rig/rig';
import type { Role } from '../../rig/roles';
import { sampleBound, sampleGround } from '../../rig/sample';
import { createWorld, updateWorld, type World, worldPosition } from '../../rig/world';

const MAIN_ROLES = /^(hips|chest|head|(left|right)(LowerArm|Hand|LowerLeg|Foot|Toes))$/;

/** A rig that is not a humanoid is compared by this many of its bones at most. */
const MOST_BONES = 32;

/** The joints by which poses of a rig are compared, and the unit of length for their distances. */
export function mainJoints(rig: Rig): { nodes: number[]; metres: number } {
  const legs = legsOf(rig);
  if (legs) {
    const roles = (Object.keys(rig.roles) as Role[]).filter((role) => MAIN_ROLES.test(role));
    return { nodes: roles.flatMap((role) => rig.roles[role] ?? []), metres: legs.metres };
  }
  const every = Math.ceil(rig.bones.length / MOST_BONES);
  const world = createWorld(rig);
  const box = new Box3().setFromPoints(rig.bones.map((node) => worldPosition(world, node)));
  return {
    nodes: rig.bones.filter((_, i) => i % every === 0),
    metres: box.max.distanceTo(box.min) / 2 || 1,
  };
}

/** A pose as its main joints' x, y and z, from the root's spot and heading, in `mainJoints` lengths. */
export type Features = Float64Array;

/** Reads the poses of one clip, to compare them with each other or with another clip's. */
export class FeatureReader {
  private readonly clip: BoundClip;
  private readonly joints: ReturnType<typeof mainJoints>;
  private readonly chain: number[];
  private readonly pose: Pose;
  private readonly world: World;
  private readonly root = new Float64Array(4);

  constructor(
    private readonly rig: Rig,
    clip: BoundClip,
  ) {
    this.joints = mainJoints(rig);
    this.chain = chainsTo(rig, this.joints.nodes);
    this.clip = narrowClip(clip, this.chain);
    this.pose = createPose(rig);
    this.world = createWorld(rig);
  }

  headingAt(time: number): number {
    const { clip, root } = this;
    if (clip.ground) sampleGround(root, clip, clip.ground, time);
    return root[3];
  }

  /** How far the left foot is in front of the right. 0 for a rig with no feet. */
  leftFootLead(features: Features): number {
    const ahead = (node = -1): number => features[3 * this.joints.nodes.indexOf(node) + 2] ?? 0;
    return ahead(this.rig.roles.leftFoot) - ahead(this.rig.roles.rightFoot);
  }

  featuresAt(time: number): Features {
    const { clip, joints, world } = this;
    sampleBound(this.pose, clip, time);
    updateWorld(world, this.rig, this.pose, this.chain);
    const heading = this.headingAt(time);
    const cos = Math.cos(heading) / joints.metres;
    const sin = Math.sin(heading) / joints.metres;
    const [spotX, , spotZ] = clip.ground?.spot ?? [0, 0, 0];
    const features = new Float64Array(3 * joints.nodes.length);
    for (const [i, node] of joints.nodes.entries()) {
      const x = world.matrices[16 * node + 12] - spotX;
      const z = world.matrices[16 * node + 14] - spotZ;
      features[3 * i] = x * cos - z * sin;
      features[3 * i + 1] = world.matrices[16 * node + 13] / joints.metres;
      features[3 * i + 2] = z * cos + x * sin;
    }
    return features;
  }
}

/** The mean square of the distances between two poses' joints. `b` may be scaled, as a velocity is. */
export function meanSquare(a: Features, b: Features, scale = 1): number {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += (a[k] - scale * b[k]) ** 2;
  return (3 * sum) / a.length;
}

/** The velocity at each of `poses`, which are `stepSeconds` apart. */
export function velocitiesOf(poses: readonly Features[], stepSeconds: number): Features[] {
  return poses.map((_, i) => {
    const [from, to] = [Math.max(0, i - 1), Math.min(poses.length - 1, i + 1)];
    const seconds = Math.max(1, to - from) * stepSeconds;
    return poses[to].map((value, k) => (value - poses[from][k]) / seconds);
  });
}

/** A difference in velocity counts as the distance that it would make in this time. */
export const VELOCITY_SECONDS = 0.1;
