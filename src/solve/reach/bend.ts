import { Quaternion, Vector3 } from 'three';
import { DEGREE } from '../../rig/math';
import { angleOpposite } from './ease';

/** A limb as it stands, in world space. */
export interface LimbPoints {
  start: Vector3;
  middle: Vector3;
  end: Vector3;
  hinge: Vector3;
  /** Directions of the trunk that the limb hangs from. */
  forward: Vector3;
  outward: Vector3;
  down: Vector3;
}

/** Below this bend, the plane of the bones says less and less about which way the joint goes. */
const NEARLY_STRAIGHT = 45 * DEGREE;
const HINGE_WEIGHT = 0.8;
const MOST_BEND = 170 * DEGREE;

/**
 * The turns in world space that take a limb's end to `goal`, or as near as its bones reach: first
 * `bend` at the middle joint, then `swing` at the start. The limb may be far from the goal, and
 * bent off its hinge as captures often are. `open` points to the middle of the space that it can
 * swing through. `rehinge`, from 0 to 1, takes the bend over to the hinge.
 */
export function bendAndSwing(
  { start, middle, end, hinge }: LimbPoints,
  goal: Vector3,
  open: Vector3,
  rehinge: number,
): { bend: Quaternion; swing: Quaternion } {
  const [upper, lower] = [middle.clone().sub(start), end.clone().sub(middle)];
  const toGoal = goal.clone().sub(start);
  const now = upper.angleTo(lower);
  const inner = angleOpposite(toGoal.length(), upper.length(), lower.length());
  const wanted = Math.min(Math.PI - inner, MOST_BEND);

  const [along, onward] = [upper.clone().normalize(), lower.clone().normalize()];
  const pull = Math.max(HINGE_WEIGHT * (1 - now / NEARLY_STRAIGHT), rehinge);
  const axis = new Vector3()
    .crossVectors(along, onward)
    .multiplyScalar(1 - rehinge)
    .addScaledVector(hinge, pull);
  axis.projectOnPlane(along).normalize();
  const bend = new Quaternion()
    .setFromAxisAngle(axis, wanted - now)
    .multiply(arc(onward, along.applyAxisAngle(axis, now)));

  // The shortest arc spins as its ends come opposite, so a wide swing goes by way of `open`.
  const from = lower.applyQuaternion(bend).add(upper).normalize();
  const to = toGoal.lengthSq() > 0 ? toGoal.normalize() : from;
  const detour = 2 * Math.min(0, from.dot(to)) ** 2;
  const via = from.clone().add(to).addScaledVector(open, detour).normalize();
  return { bend, swing: arc(via, to).multiply(arc(from, via)) };
}

function arc(from: Vector3, to: Vector3): Quaternion {
  return new Quaternion().setFromUnitVectors(from, to);
}
