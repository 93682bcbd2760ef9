import { encode } from 'fast-png';
import type { Vec3 } from '../../src/rig/math';
import { randomStream } from '../rows/swinging';

export interface BallVertex {
  position: Vec3;
  normal: Vec3;
  joint: number;
}

/** A ball of `side` × `side` vertices round each joint. */
export function balls(
  joints: Vec3[],
  radius: number,
  side: number,
): { vertices: BallVertex[]; indices: number[] } {
  const vertices: BallVertex[] = [];
  const indices: number[] = [];
  for (const [joint, centre] of joints.entries()) {
    for (let n = 0; n < side * side; n++) {
      const [row, column] = [Math.floor(n / side), n % side];
      const [down, round] = [(Math.PI * row) / (side - 1), (2 * Math.PI * column) / (side - 1)];
      const ring = Math.sin(down);
      const normal: Vec3 = [ring * Math.cos(round), Math.cos(down), ring * Math.sin(round)];
      const position = centre.map((value, k) => value + radius * normal[k]) as Vec3;
      const at = vertices.push({ position, normal, joint }) - 1;
      if (row > 0 && column > 0)
        indices.push(at, at - 1, at - side, at - 1, at - side - 1, at - side);
    }
  }
  return { vertices, indices };
}

const SIDE = 2048;

/** A PNG of 2048 × 2048 with alpha, and with enough grain to weigh some megabytes. */
export function grainyPng(): Uint8Array {
  const random = randomStream();
  const data = new Uint8Array(4 * SIDE * SIDE).fill(255);
  for (let at = 0; at < data.length; at += 4) data[at] = 128 + 24 * random();
  return encode({ width: SIDE, height: SIDE, data }, { zlib: { level: 1 } });
}
