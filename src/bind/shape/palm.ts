import { Ray, Vector3 } from 'three';
import { lerp } from '../../rig/math';
import { type Role, SIDES, type Side } from '../../rig/roles';
import { depthIn, type Hull, spanAlong } from './hull';
import type { PosedPart } from './part';
import { type PosedMesh, trianglesOf } from './posed-mesh';
import { sectionAt } from './section';
import type { TPosed } from './t-posed';

/** How far the middle of a palm is from the wrist to the knuckles, and to the fingertips. */
const [TO_KNUCKLES, TO_TIPS] = [0.6, 0.33];

/** Gives each hand its palm: on the skin of `mesh`, or else on the hand's hull. */
export function withPalms(body: TPosed, parts: PosedPart[], mesh?: PosedMesh): PosedPart[] {
  return parts.map((part) => {
    const side = SIDES.find((each) => part.role === `${each}Hand`);
    if (!side) return part;
    const ray = throughPalm(body, side, part.hull);
    // A cuff or the ball of the thumb can hold the hull well off the palm.
    const depths = [
      ...part.hull.faces.flatMap(({ plane }) => ray.distanceToPlane(plane) ?? []),
      ...(mesh ? exitsFrom(mesh, part.role, ray) : []),
    ];
    return { ...part, palm: ray.recast(depths.length > 0 ? Math.min(...depths) : 0) };
  });
}

function exitsFrom(mesh: PosedMesh, role: Role, ray: Ray): number[] {
  const indices = trianglesOf(mesh, [role]);
  const [a, b, c, hit] = [0, 1, 2, 3].map(() => new Vector3());
  const depths: number[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    for (const [k, corner] of [a, b, c].entries())
      corner.fromArray(mesh.points, 3 * indices[i + k]);
    if (ray.intersectTriangle(c, b, a, true, hit)) depths.push(hit.distanceTo(ray.origin));
  }
  return depths;
}

/** From inside a hand out through the middle of its palm. */
function throughPalm({ joints }: TPosed, side: Side, hand: Hull): Ray {
  const along = new Vector3(side === 'left' ? 1 : -1, 0, 0);
  const knuckle = joints[`${side}MiddleProximal`] ?? joints[`${side}IndexProximal`];
  const [first, last] = spanAlong(hand.corners, along);
  const wristJoint = joints[`${side}Hand`];
  const wrist = wristJoint?.position.dot(along) ?? first;
  const distance = knuckle
    ? lerp(wrist, knuckle.position.dot(along), TO_KNUCKLES)
    : lerp(wrist, last, TO_TIPS);
  const { centre, thin, thinRadius, wide } = sectionAt(hand, along, distance);
  const facing = new Vector3(0, -1, 0);
  // With no fingers to turn it by, a hand stays as it was modelled, and that may be palm forwards.
  if (!knuckle && wide.length() > 1.4 * thinRadius && Math.abs(thin.z) > 0.7) {
    facing.copy(thin).multiplyScalar(Math.sign(thin.z));
  }
  // Bones run within the palm, while a thumb pulls the hull's centre out of it.
  if (knuckle && wristJoint) {
    const onBone = wristJoint.position.clone().lerp(knuckle.position, TO_KNUCKLES);
    if (depthIn(hand, onBone) > 0) centre.y = onBone.y;
  }
  return new Ray(centre, facing);
}
