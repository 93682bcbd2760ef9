import { Matrix4, Quaternion, Vector3 } from 'three';
import { multiplyQuat } from './math';
import { createPose, type Pose } from './pose';
import { applyHalfTurn, halfTurnOf, isReflected } from './reflection';
import type { Rig } from './rig';

/**
 * Where every node is in world space: metres, Y up, with `Rig.space` applied.
 * One more entry follows the nodes' and holds that space, as the parent of the top nodes.
 */
export interface World {
  /** 16 per node, column-major like three.js. The position is at 12, 13 and 14. */
  matrices: Float64Array;
  /** 4 per node: the product of the rotations from the top down, and of the half turns in negative scales. */
  rotations: Float64Array;
}

/** The world of `pose`, or of the rest pose. */
export function createWorld(rig: Rig, pose: Pose = createPose(rig)): World {
  const top = rig.nodes.length;
  const world: World = {
    matrices: new Float64Array(16 * (top + 1)),
    rotations: new Float64Array(4 * (top + 1)),
  };
  const { rotation, metresPerUnit } = rig.space;
  const scale = new Vector3().setScalar(metresPerUnit);
  const space = new Matrix4().compose(new Vector3(), new Quaternion(...rotation), scale);
  world.matrices.set(space.elements, 16 * top);
  world.rotations.set(rotation, 4 * top);
  updateWorld(world, rig, pose);
  return world;
}

/** The entry of a `World` that `node` hangs from. */
export function parentEntry(rig: Rig, node: number): number {
  const { parent } = rig.nodes[node];
  return parent < 0 ? rig.nodes.length : parent;
}

/** Recomputes `nodes`, which come parents first; by default all. Allocates nothing. */
export function updateWorld(
  world: World,
  rig: Rig,
  pose: Pose,
  nodes: ArrayLike<number> = rig.order,
): void {
  const { matrices: m, rotations } = world;
  const { rotations: q, positions, scales } = pose;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const parent = parentEntry(rig, node);
    const x = q[4 * node];
    const y = q[4 * node + 1];
    const z = q[4 * node + 2];
    const w = q[4 * node + 3];
    const sx = scales[3 * node];
    const sy = scales[3 * node + 1];
    const sz = scales[3 * node + 2];
    // The local matrix, a column at a time.
    const xx = sx * (1 - 2 * (y * y + z * z));
    const xy = sx * 2 * (x * y + w * z);
    const xz = sx * 2 * (x * z - w * y);
    const yx = sy * 2 * (x * y - w * z);
    const yy = sy * (1 - 2 * (x * x + z * z));
    const yz = sy * 2 * (y * z + w * x);
    const zx = sz * 2 * (x * z + w * y);
    const zy = sz * 2 * (y * z - w * x);
    const zz = sz * (1 - 2 * (x * x + y * y));
    const px = positions[3 * node];
    const py = positions[3 * node + 1];
    const pz = positions[3 * node + 2];
    const o = 16 * node;
    const p = 16 * parent;
    for (let row = 0; row < 3; row++) {
      const a = m[p + row];
      const b = m[p + 4 + row];
      const c = m[p + 8 + row];
      m[o + row] = a * xx + b * xy + c * xz;
      m[o + 4 + row] = a * yx + b * yy + c * yz;
      m[o + 8 + row] = a * zx + b * zy + c * zz;
      m[o + 12 + row] = m[p + 12 + row] + a * px + b * py + c * pz;
    }
    m[o + 15] = 1;
    multiplyQuat(rotations, 4 * node, rotations, 4 * parent, q, 4 * node);
    if (sx < 0 || sy < 0 || sz < 0) applyHalfTurn(rotations, 4 * node, sx, sy, sz);
  }
}

export function worldPosition(world: World, node: number, out = new Vector3()): Vector3 {
  return out.fromArray(world.matrices, 16 * node + 12);
}

export function worldRotation(world: World, node: number, out = new Quaternion()): Quaternion {
  return out.fromArray(world.rotations, 4 * node);
}

/** A node's world rotation before its own scale: the frame that its local rotation acts in. */
export function unscaledRotation(rig: Rig, world: World, node: number): Quaternion {
  return worldRotation(world, node).multiply(halfTurnOf(rig.nodes[node]).invert());
}

/** A node's rotation as users are told it. Like three.js, it takes any reflection to be in X. */
export function reportedRotation(world: World, node: number): Quaternion {
  const rotation = worldRotation(world, node);
  return isReflected(world.matrices, node)
    ? rotation.multiply(new Quaternion(-1, 0, 0, 0))
    : rotation;
}

export function worldMatrix(world: World, node: number, out = new Matrix4()): Matrix4 {
  return out.fromArray(world.matrices, 16 * node);
}
