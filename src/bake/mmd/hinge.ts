import { Quaternion, Vector3 } from 'three';
import { clamp, wrapAngle } from '../../rig/math';
import type { Range } from '../../rig/mmd/types';
import type { Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';

/** A leg whose IK limits let the knee rotate about X only. */
export interface HingedLeg {
  thigh: number;
  knee: number;
  ankle: number;
  limits: Range;
}

/** The leg of an ankle's goal, if it is the usual chain of three bones with no append or morph. */
export function findHingedLeg(rig: Rig, goal: number): HingedLeg | undefined {
  const { bones = [], boneMorphs = [] } = rig.mmd ?? {};
  const { ik } = bones[goal];
  if (ik?.links.length !== 2) return undefined;
  const [{ node: knee, limits }, { node: thigh }] = ik.links;
  const ankle = ik.effector;
  const isHinge = limits && [1, 2].every((k) => limits.min[k] === 0 && limits.max[k] === 0);
  const isRow = rig.nodes[ankle].parent === knee && rig.nodes[knee].parent === thigh;
  const isPlain = [thigh, knee, ankle].every(
    (node) => !bones[node].append && boneMorphs.every((morph) => morph.node !== node),
  );
  return isHinge && isRow && isPlain ? { thigh, knee, ankle, limits } : undefined;
}

const ROUNDING = 1e-5;
const X = new Vector3(1, 0, 0);
/** The weight of the leg's roll against the knee's position: two points 3 cm out, in MMD units². */
const ROLL_WEIGHT = 0.28;

const [upper, lower, reach, hingedReach, was, now] = Array.from({ length: 6 }, () => new Vector3());
const [bend, hinge, swing, roll, joint] = Array.from({ length: 5 }, () => new Quaternion());

/**
 * Re-poses a leg so that its knee is on the hinge and within its limits, without moving the foot.
 * IK would force that too, but only on frames where the foot is off its goal, so the knee would
 * flicker. Returns whether anything changed.
 */
export function hingeKnee({ rotations, positions }: Pose, leg: HingedLeg): boolean {
  const { thigh, knee, ankle, limits } = leg;
  const [low, high] = [limits.min[0], limits.max[0]];
  bend.fromArray(rotations, 4 * knee);
  const keyed = wrapAngle(2 * Math.atan2(bend.x, bend.w));
  const isInRange = Math.abs(keyed - clamp(keyed, low, high)) < ROUNDING;
  if (Math.hypot(bend.y, bend.z) < ROUNDING && (isInRange || Math.abs(keyed) < ROUNDING)) {
    return false;
  }

  // The angle that keeps the distance from hip to ankle: upper · Rx(angle) lower stays as it was.
  upper.fromArray(positions, 3 * knee);
  lower.fromArray(positions, 3 * ankle);
  reach.copy(lower).applyQuaternion(bend);
  const cosine = upper.y * lower.y + upper.z * lower.z;
  const sine = upper.z * lower.y - upper.y * lower.z;
  const wanted = (upper.dot(reach) - upper.x * lower.x) / Math.hypot(cosine, sine);
  if (!Number.isFinite(wanted)) return false;
  const side = low + high < 0 ? -1 : 1;
  const angle = Math.atan2(sine, cosine) + side * Math.acos(clamp(wanted, -1, 1));
  hinge.setFromAxisAngle(X, clamp(angle, low, high));

  // The thigh swings the ankle back onto the hip-ankle line, then rolls towards the old knee.
  reach.add(upper).normalize();
  hingedReach.copy(lower).applyQuaternion(hinge).add(upper).normalize();
  swing.setFromUnitVectors(hingedReach, reach);
  was.copy(upper).projectOnPlane(reach);
  now.copy(upper).applyQuaternion(swing).projectOnPlane(reach);
  const along = Math.abs(now.dot(was)) + ROLL_WEIGHT;
  roll.setFromAxisAngle(reach, Math.atan2(now.cross(was).dot(reach), along)).multiply(swing);

  joint.fromArray(rotations, 4 * thigh).multiply(roll);
  joint.toArray(rotations, 4 * thigh);
  hinge.toArray(rotations, 4 * knee);
  joint.fromArray(rotations, 4 * ankle).premultiply(bend);
  joint.premultiply(roll.multiply(hinge).invert()).toArray(rotations, 4 * ankle);
  return true;
}
