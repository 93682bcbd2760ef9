import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Rig } from '../../rig/rig';
import { type Role, roleEntries, SIDES, type SidedPart } from '../../rig/roles';
import { createWorld, worldPosition, worldRotation } from '../../rig/world';
import { boneVector, USUAL_LEG_METRES } from '../humanoid/body';
import { stanceOf } from '../humanoid/stance';
import { presentParent } from '../humanoid/tree';

/**
 * A humanoid's joints as it stands in its T-pose on the floor. Shapes are worked out there, where
 * every rig has its left at +X, its soles flat and its palms down.
 */
export interface TPosed {
  joints: Partial<Record<Role, PosedJoint>>;
  /** Midway between the hip joints, and between the shoulder joints. */
  pelvis: Vector3;
  shoulders: Vector3;
  /** Its legs and trunk together, as a share of an adult's. */
  scale: number;
}

export interface PosedJoint {
  node: number;
  /** The nearest role above it that the rig has. */
  parent?: Role;
  position: Vector3;
  rotation: Quaternion;
  /** From the joint to its bone's tip; zero if nothing shows where that is. */
  bone: Vector3;
  /** Takes what moves with it from the rest pose's world to here. */
  fromRest: Matrix4;
}

/** From the hip joints to the shoulder joints. */
const USUAL_TRUNK_METRES = 0.5;

export function tPosed(rig: Rig): TPosed {
  const { rotations, legMetres, pelvis: standing } = stanceOf(rig);
  const rest = createWorld(rig);
  const joints: TPosed['joints'] = {};
  for (const [role, node] of roleEntries(rig.roles)) {
    const rotation = new Quaternion(...(rotations[role] ?? []));
    const turn = rotation.clone().multiply(worldRotation(rest, node).invert());
    const resting = worldPosition(rest, node);
    const parent = presentParent(joints, role);
    const above = parent && joints[parent];
    const position = above ? resting.clone().applyMatrix4(above.fromRest) : resting.clone();
    const fromRest = new Matrix4()
      .makeRotationFromQuaternion(turn)
      .setPosition(position.clone().sub(resting.applyQuaternion(turn)));
    const bone = boneVector(rig, rest, role).applyQuaternion(turn);
    joints[role] = { node, parent, position, rotation, bone, fromRest };
  }
  const pelvis = new Vector3(...standing);
  const midway = (part: SidedPart): Vector3 => {
    const [left, right] = SIDES.map((side) => joints[`${side}${part}`]?.position ?? pelvis);
    return left.clone().lerp(right, 0.5);
  };
  const shift = pelvis.clone().sub(midway('UpperLeg'));
  for (const { position, fromRest } of Object.values(joints)) {
    position.add(shift);
    fromRest.premultiply(new Matrix4().makeTranslation(shift));
  }
  const shoulders = midway('UpperArm');
  const scale =
    (legMetres + shoulders.distanceTo(pelvis)) / (USUAL_LEG_METRES + USUAL_TRUNK_METRES);
  return { joints, pelvis, shoulders, scale };
}
