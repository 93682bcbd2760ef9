import { Ray, Vector3 } from 'three';
import { lerp } from '../../rig/math';
import type { Side } from '../../rig/roles';
import { type Hull, spanAlong } from './hull';
import { sectionAt } from './spheres';
import type { TPosed } from './t-posed';

/** How far the middle of a palm is from the wrist to the knuckles, and to the fingertips. */
const [TO_KNUCKLES, TO_TIPS] = [0.6, 0.33];

/** The middle of a palm's skin and the way that it faces, in the T-pose. */
export function findPalm({ joints }: TPosed, side: Side, hand: Hull): Ray {
  const along = new Vector3(side === 'left' ? 1 : -1, 0, 0);
  const knuckle = joints[`${side}MiddleProximal`] ?? joints[`${side}IndexProximal`];
  const [first, last] = spanAlong(hand.corners, along);
  const wrist = joints[`${side}Hand`]?.position.dot(along) ?? first;
  const distance = knuckle
    ? lerp(wrist, knuckle.position.dot(along), TO_KNUCKLES)
    : lerp(wrist, last, TO_TIPS);
  const { centre, thin, thinRadius, wide } = sectionAt(hand, along, distance);
  const facing = new Vector3(0, -1, 0);
  // With no fingers to turn it by, a hand stays as it was modelled, and that may be palm forwards.
  if (!knuckle && wide.length() > 1.4 * thinRadius && Math.abs(thin.z) > 0.7) {
    facing.copy(thin).multiplyScalar(Math.sign(thin.z));
  }
  const ray = new Ray(centre, facing);
  const exits = hand.faces.flatMap(({ plane }) => ray.distanceToPlane(plane) ?? []);
  return ray.recast(exits.length > 0 ? Math.min(...exits) : 0);
}
