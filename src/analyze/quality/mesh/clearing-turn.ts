import { Quaternion, Vector3 } from 'three';
import { bodyAxes, degreesOf } from '../../../rig/body-axes';
import { DEGREE, type Vec3 } from '../../../rig/math';
import type { Pose } from '../../../rig/pose';
import { halfTurnOf } from '../../../rig/reflection';
import type { Role } from '../../../rig/roles';
import type { PoseAt } from '../../../steps/step';
import { isArmPart, limbRoot, type Part } from '../parts';
import type { MeshInspector } from './inspector';

/** In degrees: the turns that are tried, and what is added to one that only just clears. */
const ANGLES = [4, 8, 12, 18, 25, 35];
const MARGIN = 3;
/** Along the axes, and half way between any two. */
const AXES = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => new Vector3(x, y, z))))
  .filter((axis) => axis.lengthSq() === 1 || axis.lengthSq() === 2)
  .map((axis) => axis.normalize());

/** The joint that is turned to move a part. No turn moves the pelvis. */
export function clearingJoint(part: Part): Role | undefined {
  return part === 'head' || part === 'chest' ? 'spine' : limbRoot(part);
}

/**
 * The least turn at the shoulder, the hip or the waist that takes a part's limb out of the body and
 * the floor at all of `times`, or else the turn that does most, as a pose strip has it.
 * `posingWith` poses the character with a change to its body.
 */
export function clearingTurn(
  inspector: MeshInspector,
  posingWith: (change: (pose: Pose) => void) => PoseAt,
  part: Part,
  times: readonly number[],
): Partial<Record<Role, Vec3>> {
  const { rig } = inspector;
  const role = clearingJoint(part);
  const node = role && rig.roles[role];
  if (!role || node === undefined) return {};
  const axes = bodyAxes(rig)(node).multiply(halfTurnOf(rig.nodes[node]));
  const turnOf = (axis: Vector3, degrees: number): Quaternion =>
    new Quaternion().setFromAxisAngle(axis, degrees * DEGREE);
  const depthAfter = (turn: Quaternion): number => {
    const local = axes.clone().invert().multiply(turn).multiply(axes);
    const poseAt = posingWith(({ rotations }) => {
      new Quaternion()
        .fromArray(rotations, 4 * node)
        .multiply(local)
        .toArray(rotations, 4 * node);
    });
    return limbFaultMetres(inspector, poseAt, part, times);
  };

  let best = { turn: new Quaternion(), metres: Infinity };
  for (const degrees of ANGLES) {
    for (const axis of AXES) {
      const metres = depthAfter(turnOf(axis, degrees));
      if (metres < best.metres) best = { turn: turnOf(axis, degrees), metres };
      const further = turnOf(axis, degrees + MARGIN);
      if (metres === 0 && depthAfter(further) === 0) return { [role]: degreesOf(further) };
    }
  }
  return { [role]: degreesOf(best.turn) };
}

/** How far a part's limb is in the body or the floor, or has others in it, summed over `times`. */
export function limbFaultMetres(
  inspector: MeshInspector,
  poseAt: PoseAt,
  part: Part,
  times: readonly number[],
): number {
  const joint = clearingJoint(part);
  // The waist carries the arms too.
  const isOnLimb = (each?: Part | 'floor'): boolean =>
    each !== undefined &&
    each !== 'floor' &&
    (clearingJoint(each) === joint || (joint === 'spine' && isArmPart(each)));
  let metres = 0;
  for (const time of times) {
    inspector.show(poseAt, time);
    for (const fault of inspector.faults()) {
      if (isOnLimb(fault.part) || isOnLimb(fault.other)) metres += fault.metres;
    }
  }
  return metres;
}
