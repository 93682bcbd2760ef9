import type { Floats } from './math';

/** A rotation as its axis times its angle, in which form small ones can be scaled and added. */

/** Writes the shorter way to make the rotation of a unit quaternion. */
export function toRotationVector(out: Floats, o: number, q: ArrayLike<number>): void {
  const sine = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2]);
  const angle = 2 * Math.atan2(sine, Math.abs(q[3])) * (q[3] < 0 ? -1 : 1);
  for (let k = 0; k < 3; k++) out[o + k] = sine > 0 ? (q[k] * angle) / sine : 0;
}

/** Writes the unit quaternion of the vector at `v[i]`. `q` may be `v`. */
export function fromRotationVector(q: Floats, v: ArrayLike<number>, i: number): void {
  const angle = Math.sqrt(v[i] ** 2 + v[i + 1] ** 2 + v[i + 2] ** 2);
  const scale = angle > 0 ? Math.sin(angle / 2) / angle : 0;
  for (let k = 0; k < 3; k++) q[k] = v[i + k] * scale;
  q[3] = Math.cos(angle / 2);
}
