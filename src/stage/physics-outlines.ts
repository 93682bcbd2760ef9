import { Quaternion, Vector3 } from 'three';
import type { Vec3 } from '../rig/math';

/** Wireframes of simple shapes, as the two ends of each line in turn. */

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const [X, Y, Z] = AXES;
const LINES_PER_TURN = 20;

/** Part of a circle about `centre`, from the direction `u` round towards `v`. */
function arc(centre: Vector3, u: Vector3, v: Vector3, radius: number, turns = 1): Vector3[] {
  return Array.from({ length: 2 * LINES_PER_TURN * turns }, (_, i) => {
    const angle = (2 * Math.PI * Math.ceil(i / 2)) / LINES_PER_TURN;
    return centre
      .clone()
      .addScaledVector(u, radius * Math.cos(angle))
      .addScaledVector(v, radius * Math.sin(angle));
  });
}

export function sphereOutline(centre: Vector3, radius: number): Vector3[] {
  return AXES.flatMap((axis, i) => arc(centre, axis, AXES[(i + 1) % 3], radius));
}

export function capsuleOutline(from: Vector3, to: Vector3, radius: number): Vector3[] {
  if (from.equals(to)) return sphereOutline(from, radius);
  const along = to.clone().sub(from).normalize();
  const back = along.clone().negate();
  const [u, v] = across(along);
  return [
    ...[from, to].flatMap((end) => arc(end, u, v, radius)),
    ...[u, v].flatMap((side) => [
      ...arc(to, side, along, radius, 0.5),
      ...arc(from, side, back, radius, 0.5),
      ...[radius, -radius].flatMap((out) =>
        [from, to].map((end) => end.clone().addScaledVector(side, out)),
      ),
    ]),
  ];
}

export function boxOutline(halfExtents: Vec3): Vector3[] {
  const corner = (bits: number): Vector3 =>
    new Vector3(...halfExtents.map((half, k) => (bits & (1 << k) ? half : -half)));
  return Array.from({ length: 8 }, (_, bits) =>
    [1, 2, 4].flatMap((bit) => (bits & bit ? [] : [corner(bits), corner(bits | bit)])),
  ).flat();
}

/** A disc with its normal, to stand for a plane. */
export function discOutline(centre: Vector3, normal: Vector3, radius: number): Vector3[] {
  const [u, v] = across(normal);
  const tip = centre.clone().addScaledVector(normal, radius / 2);
  return [...arc(centre, u, v, radius), centre.clone(), tip];
}

export function crossOutline(radius: number): Vector3[] {
  return AXES.flatMap((axis) => [radius, -radius].map((out) => axis.clone().multiplyScalar(out)));
}

/** Two directions at right angles to a unit vector, and to each other. */
function across(direction: Vector3): Vector3[] {
  const turn = new Quaternion().setFromUnitVectors(Y, direction);
  return [X, Z].map((axis) => axis.clone().applyQuaternion(turn));
}
