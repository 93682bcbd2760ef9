import { Matrix4, Quaternion, Vector3 } from 'three';

/** Ways to turn a bone until it lies as it should. Each returns a new world rotation. */

export const LEFT: Readonly<Vector3> = new Vector3(1, 0, 0);
export const UP: Readonly<Vector3> = new Vector3(0, 1, 0);
export const FORWARD: Readonly<Vector3> = new Vector3(0, 0, 1);

/** Shorter than this, a vector has no direction. */
export const TINY = 1e-7;

export function nearestAxis(vector: Vector3): Vector3 {
  const sizes = vector.toArray().map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  return new Vector3().setComponent(axis, Math.sign(vector.getComponent(axis)) || 1);
}

/** `rotation`, turned by the shortest arc that makes `local` point along `to`. */
export function swing(rotation: Quaternion, local: Vector3, to: Vector3): Quaternion {
  if (local.length() < TINY) return rotation.clone();
  const from = local.clone().applyQuaternion(rotation).normalize();
  return new Quaternion().setFromUnitVectors(from, to).multiply(rotation);
}

function basis(main: Vector3, second: Vector3): Quaternion | undefined {
  const x = main.clone().normalize();
  const z = x.clone().cross(second.clone().normalize());
  if (z.length() < 0.01) return undefined;
  const y = z.normalize().clone().cross(x);
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, y, z));
}

/** The rotation that takes `main` exactly along `mainTo`, and `second` towards `secondTo`. */
export function align(
  main: Vector3,
  mainTo: Vector3,
  second: Vector3,
  secondTo: Vector3,
): Quaternion | undefined {
  const from = basis(main, second);
  return from && basis(mainTo, secondTo)?.multiply(from.invert());
}

/** The nearest rotation that takes axes to axes, if it is within `radians`; else `rotation`. */
export function snapToAxes(rotation: Quaternion, radians: number): Quaternion {
  const [x, y] = [LEFT, UP].map((axis) => nearestAxis(axis.clone().applyQuaternion(rotation)));
  const snapped = align(LEFT, x, UP, y);
  return snapped && snapped.angleTo(rotation) < radians ? snapped : rotation;
}

/** The mean of rotations that lie fairly close together. */
export function meanRotation(rotations: readonly Quaternion[]): Quaternion {
  const sum = new Quaternion(0, 0, 0, 0);
  for (const q of rotations) {
    const sign = sum.dot(q) < 0 ? -1 : 1;
    sum.set(sum.x + sign * q.x, sum.y + sign * q.y, sum.z + sign * q.z, sum.w + sign * q.w);
  }
  return sum.normalize();
}
