import { Line3, Vector3 } from 'three';
import type { Vec3 } from '../rig/math';
import type { Rig } from '../rig/rig';
import type { Role } from '../rig/roles';
import type { Collider } from '../rig/vrm/types';
import { type World, worldMatrix, worldPosition } from '../rig/world';

/** Capsules from one joint to another, with their radii as shares of the leg's length. */
const PARTS: [from: Role, to: Role, radius: number][] = [
  ['hips', 'spine', 0.11],
  ['spine', 'head', 0.1],
  ['leftUpperLeg', 'leftLowerLeg', 0.085],
  ['rightUpperLeg', 'rightLowerLeg', 0.085],
  ['leftLowerLeg', 'leftFoot', 0.06],
  ['rightLowerLeg', 'rightFoot', 0.06],
];
const SKULL_RADIUS = 0.12;

/**
 * Rough colliders for a humanoid that has none. Each is thinned until it clears `strands` at rest,
 * so that it never spoils the shape that the model was given.
 */
export function bodyColliders(
  rig: Rig,
  rest: World,
  strands: readonly { node: number; tail: Vec3; hitRadius: number }[],
): Collider[] {
  const { roles, stance } = rig;
  if (!stance) return [];
  const tails = strands.map(({ node, tail, hitRadius }) => ({
    point: new Vector3(...tail).applyMatrix4(worldMatrix(rest, node)),
    hitRadius,
  }));
  const capsule = (node: number, axis: Line3, share: number): Collider[] => {
    const nearest = new Vector3();
    const radius = tails.reduce(
      (least, { point, hitRadius }) =>
        Math.min(
          least,
          axis.closestPointToPoint(point, true, nearest).distanceTo(point) - hitRadius,
        ),
      share * stance.legMetres,
    );
    const toNode = worldMatrix(rest, node).invert();
    const [offset, tail] = [axis.start, axis.end].map((end) => end.applyMatrix4(toNode).toArray());
    return radius > 0 ? [{ shape: 'capsule', node, offset, tail, radius, inside: false }] : [];
  };

  const colliders = PARTS.flatMap(([from, to, share]) => {
    const [a, b] = [roles[from], roles[to]];
    if (a === undefined || b === undefined) return [];
    return capsule(a, new Line3(worldPosition(rest, a), worldPosition(rest, b)), share);
  });
  if (roles.head === undefined) return colliders;
  const head = worldPosition(rest, roles.head);
  const above = (share: number): Vector3 => new Vector3(0, share * stance.legMetres, 0).add(head);
  const skull = new Line3(above(0.6 * SKULL_RADIUS), above(0.8 * SKULL_RADIUS));
  return [...colliders, ...capsule(roles.head, skull, SKULL_RADIUS)];
}
