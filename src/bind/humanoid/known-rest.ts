import { Quaternion, Vector3 } from 'three';
import type { Clip } from '../../rig/clip';
import { DEGREE } from '../../rig/math';
import { isWithin, type Rig, type RigNode } from '../../rig/rig';
import { type Role, roleEntries, SIDES } from '../../rig/roles';
import { createWorld, type World, worldRotation } from '../../rig/world';
import { templateRig } from '../retarget/template';
import { boneVector, hipAxis, trunkAxis, worldAt } from './body';
import { align, LEFT, snapToAxes, UP } from './orient';
import { classifyPose, type RestPose, standsStraight } from './rest-pose';
import type { TPose } from './t-pose';

/**
 * A take that was saved without its mesh rests in one of its own frames. Its bones keep their axes,
 * though, and two conventions for those are common enough to recover the rest pose from.
 */

/** Whether a motion rests in mid-step, or with its arms down as they are in its first frame. */
export function hasLostRest(rig: Rig, rest: RestPose, clips: readonly Clip[]): boolean {
  if (rest === 'none' || rest === 'tPose' || clips.length === 0) return false;
  if (rest === 'posed') return true;
  const saved = createWorld(rig);
  const across = hipAxis(rig, saved).normalize();
  const [left, right] = SIDES.map((side) => boneVector(rig, saved, `${side}LowerArm`));
  // A modelled A-pose is exactly even, and a take may well start from it.
  if (rest === 'aPose' && left.reflect(across).angleTo(right) < 0.1 * DEGREE) return false;
  return clips.some((clip) => {
    const first = worldAt(rig, clip, 0);
    return Object.values(rig.roles).every(
      (node) => worldRotation(first, node).angleTo(worldRotation(saved, node)) < DEGREE,
    );
  });
}

/** The pose with no rotation on any bone, if that is a body standing straight with its toes ahead. */
export function unrotatedPose(rig: Rig): World | undefined {
  const { hips = -1 } = rig.roles;
  if (!Object.values(rig.roles).every((node) => isWithin(rig, node, hips))) return undefined;
  const nodes = rig.nodes.map(
    (node, i): RigNode => (isWithin(rig, i, hips) ? { ...node, rotation: [0, 0, 0, 1] } : node),
  );
  const saved = createWorld({ ...rig, nodes });
  const unturn = worldRotation(saved, hips).invert();
  const [left, up] = [hipAxis, trunkAxis].map((axis) => axis(rig, saved).applyQuaternion(unturn));
  const upright = align(left, LEFT, up, UP);
  if (!upright || !standsStraight(classifyPose(rig, saved))) return undefined;
  // With its hips at the origin, the floor has to be found from the motion.
  const rotation = unturn.multiply(snapToAxes(upright, 20 * DEGREE)).toArray();
  const world = createWorld({
    ...rig,
    nodes: nodes.map((node, i): RigNode => {
      if (i === hips) return { ...node, rotation, position: [0, 0, 0] };
      return isWithin(rig, hips, i) ? { ...node, position: [0, 0, 0] } : node;
    }),
  });
  const isAhead = (toes: Vector3): boolean => toes.z >= Math.abs(toes.x);
  return SIDES.every((side) => isAhead(boneVector(rig, world, `${side}Foot`))) ? world : undefined;
}

/**
 * The T-pose of Mixamo's skeleton, if the bones have its axes. Feet are left out, because each
 * character's slope at an angle of their own.
 */
export function mixamoTPose(rig: Rig, motion: World[]): TPose | undefined {
  const template = templateRig('mixamo', 1);
  const standing = createWorld(template);
  const known: TPose = {};
  for (const [role, node] of roleEntries(template.roles)) {
    if (!/Foot|Toes|Eye|jaw/.test(role)) known[role] = worldRotation(standing, node);
  }
  const saved = createWorld(rig);
  const inTPose = (role: Role, vector: Vector3, world: World): Vector3 =>
    vector
      .applyQuaternion(worldRotation(world, rig.roles[role] ?? 0).invert())
      .applyQuaternion(known[role] ?? new Quaternion());
  const agrees = (vector: Vector3, wanted: Vector3, degrees: number): boolean =>
    vector.angleTo(wanted) < degrees * DEGREE;

  const bones = roleEntries(rig.roles).filter(([role]) => /(Shoulder|Arm|Leg|spine)$/.test(role));
  const runsAlong = ([role]: [Role, number]): boolean =>
    agrees(
      inTPose(role, boneVector(rig, saved, role), saved),
      boneVector(template, standing, role),
      10,
    );
  /** Whether a limb's middle joint bends about `axis`, as far as the motion shows. */
  const hinges = (upper: Role, lower: Role, axis: Vector3): boolean => {
    const sum = new Vector3();
    for (const world of motion) {
      const [a, b] = [upper, lower].map((role) => boneVector(rig, world, role).normalize());
      sum.add(inTPose(upper, a.cross(b), world));
    }
    return sum.length() < 0.1 * motion.length || agrees(sum, axis, 40);
  };
  const isMixamo =
    bones.every(runsAlong) &&
    agrees(inTPose('hips', hipAxis(rig, saved), saved), LEFT, 10) &&
    SIDES.every(
      (side) =>
        hinges(`${side}UpperLeg`, `${side}LowerLeg`, LEFT) &&
        hinges(`${side}UpperArm`, `${side}LowerArm`, new Vector3(0, side === 'left' ? -1 : 1, 0)),
    );
  return isMixamo ? known : undefined;
}
