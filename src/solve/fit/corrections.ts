import { Quaternion, Vector3 } from 'three';
import { withFollowersAttached } from '../../rig/followers';
import { multiplyQuat } from '../../rig/math';
import type { Pose } from '../../rig/pose';
import { halfTurnOf } from '../../rig/reflection';
import { ancestors } from '../../rig/rig';
import { parentRole, type Role } from '../../rig/roles';
import { fromRotationVector, toRotationVector } from '../../rig/rotation-vector';
import { createWorld, parentEntry, worldMatrix } from '../../rig/world';
import type { Body } from './body';
import { type Frame, localRotationOf, positionOf, rotationOf, toLocal, toWorld } from './frame';

/**
 * For each joint, a rotation vector and then a step in the file's units, both along its parent's
 * axes. Those turn more slowly than its own, so corrections can be interpolated.
 */
export type Correction = Float32Array;

export const PER_JOINT = 6;

interface CorrectedJoint {
  node: number;
  /** Whether its place is corrected too: it carries the body, or does not hang from its limb. */
  isMoved: boolean;
  bone: number;
  /** The bone that it hangs from, or -1. */
  above: number;
  metresPerUnit: number;
  halfTurn: Quaternion;
}

const CORRECTED = /^(hips|spine|chest|upperChest|neck|head)$|(Shoulder|Arm|Hand|Leg|Foot|Toes)$/;

const [carried, own, toParent] = [new Quaternion(), new Quaternion(), new Quaternion()];
const [step, place] = [new Vector3(), new Vector3()];
const turn = new Float64Array(4);

/** Takes the difference between a frame and its fitted one to a pose's local values. */
export class Corrector {
  readonly joints: readonly CorrectedJoint[];

  constructor({ rig, bones, root, boneOf }: Body) {
    const attached = withFollowersAttached(rig);
    const rest = createWorld(rig);
    const boneAbove = (role: Role | undefined): number => {
      const parent = role && parentRole(role);
      return parent === 'hips' || !parent ? root : (boneOf(parent) ?? boneAbove(parent));
    };
    this.joints = bones.flatMap(({ node, role }, bone): CorrectedJoint[] => {
      if (!CORRECTED.test(role) || (bone !== root && boneOf(role) !== bone)) return [];
      const lineage = ancestors(attached, node).map((n) => bones.findIndex((b) => b.node === n));
      return [
        {
          node,
          bone,
          above: lineage.find((each) => each >= 0) ?? -1,
          isMoved: !lineage.includes(boneAbove(role)),
          metresPerUnit: Math.cbrt(worldMatrix(rest, parentEntry(rig, node)).determinant()),
          halfTurn: halfTurnOf(rig.nodes[node]),
        },
      ];
    });
  }

  between(from: Frame, to: Frame): Correction {
    const correction = new Float32Array(PER_JOINT * this.joints.length);
    for (const [i, { bone, above, isMoved, metresPerUnit, halfTurn }] of this.joints.entries()) {
      // Where the bone would be if it only went along with the one above.
      rotationOf(carried, from, bone);
      positionOf(place, from, bone);
      if (above >= 0) {
        carried.premultiply(rotationOf(own, from, above).invert());
        carried.premultiply(rotationOf(own, to, above));
        toWorld(toLocal(place, from, above), to, above);
      }
      // From the world's axes to its parent's.
      localRotationOf(toParent, from, bone).multiply(halfTurn);
      toParent.multiply(carried.invert());
      positionOf(step, to, bone).sub(place).applyQuaternion(toParent).divideScalar(metresPerUnit);
      rotationOf(own, to, bone).multiply(carried).premultiply(toParent).multiply(toParent.invert());
      turn[0] = own.x;
      turn[1] = own.y;
      turn[2] = own.z;
      turn[3] = own.w;
      toRotationVector(correction, PER_JOINT * i, turn);
      if (isMoved) step.toArray(correction, PER_JOINT * i + 3);
    }
    return correction;
  }

  apply({ rotations, positions }: Pose, correction: Correction): void {
    for (let i = 0; i < this.joints.length; i++) {
      const { node } = this.joints[i];
      for (let k = 0; k < 3; k++) positions[3 * node + k] += correction[PER_JOINT * i + 3 + k];
      fromRotationVector(turn, correction, PER_JOINT * i);
      multiplyQuat(rotations, 4 * node, turn, 0, rotations, 4 * node);
    }
  }
}
