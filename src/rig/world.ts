import { Matrix4, Quaternion, Vector3 } from 'three';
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
  for (let node = 0; node < top; node++) world.matrices[16 * node + 15] = 1;
  world.rotations.set(rotation, 4 * top);
  updateWorld(world, rig, pose);
  return world;
}

/** The entry of a `World` that `node` hangs from. */
export function parentEntry(rig: Rig, node: number): number {
  const { parent } = rig.nodes[node];
  return parent < 0 ? rig.nodes.length : parent;
}

const parentEntries = new WeakMap<Rig, Int32Array>();

function parentsOf(rig: Rig): Int32Array {
  let parents = parentEntries.get(rig);
  if (!parents) {
    parents = Int32Array.from(rig.nodes, (_, node) => parentEntry(rig, node));
    parentEntries.set(rig, parents);
  }
  return parents;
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
  const parents = parentsOf(rig);
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const parent = parents[node];
    const x = q[4 * node];
    const y = q[4 * node + 1];
    const z = q[4 * node + 2];
    const w = q[4 * node + 3];
    const sx = scales[3 * node];
    const sy = scales[3 * node + 1];
    const sz = scales[3 * node + 2];
    const px = positions[3 * node];
    const py = positions[3 * node + 1];
    const pz = positions[3 * node + 2];
    const o = 16 * node;
    const p = 16 * parent;
    // The parent's axes.
    const a0 = m[p];
    const a1 = m[p + 1];
    const a2 = m[p + 2];
    const b0 = m[p + 4];
    const b1 = m[p + 5];
    const b2 = m[p + 6];
    const c0 = m[p + 8];
    const c1 = m[p + 9];
    const c2 = m[p + 10];
    m[o + 12] = m[p + 12] + a0 * px + b0 * py + c0 * pz;
    m[o + 13] = m[p + 13] + a1 * px + b1 * py + c1 * pz;
    m[o + 14] = m[p + 14] + a2 * px + b2 * py + c2 * pz;
    // Most of a model's nodes, such as its hair, are neither turned nor scaled.
    if (w === 1 && x === 0 && y === 0 && z === 0 && sx === 1 && sy === 1 && sz === 1) {
      m[o] = a0;
      m[o + 1] = a1;
      m[o + 2] = a2;
      m[o + 4] = b0;
      m[o + 5] = b1;
      m[o + 6] = b2;
      m[o + 8] = c0;
      m[o + 9] = c1;
      m[o + 10] = c2;
      rotations[4 * node] = rotations[4 * parent];
      rotations[4 * node + 1] = rotations[4 * parent + 1];
      rotations[4 * node + 2] = rotations[4 * parent + 2];
      rotations[4 * node + 3] = rotations[4 * parent + 3];
      continue;
    }
    // The local matrix, a column at a time.
    const xx = sx * (1 - 2 * (y * y + z * z));
    const xy = sx * 2 * (x * y + w * z);
    const xz = sx * 2 * (x * z - w * y);
    m[o] = a0 * xx + b0 * xy + c0 * xz;
    m[o + 1] = a1 * xx + b1 * xy + c1 * xz;
    m[o + 2] = a2 * xx + b2 * xy + c2 * xz;
    const yx = sy * 2 * (x * y - w * z);
    const yy = sy * (1 - 2 * (x * x + z * z));
    const yz = sy * 2 * (y * z + w * x);
    m[o + 4] = a0 * yx + b0 * yy + c0 * yz;
    m[o + 5] = a1 * yx + b1 * yy + c1 * yz;
    m[o + 6] = a2 * yx + b2 * yy + c2 * yz;
    const zx = sz * 2 * (x * z + w * y);
    const zy = sz * 2 * (y * z - w * x);
    const zz = sz * (1 - 2 * (x * x + y * y));
    m[o + 8] = a0 * zx + b0 * zy + c0 * zz;
    m[o + 9] = a1 * zx + b1 * zy + c1 * zz;
    m[o + 10] = a2 * zx + b2 * zy + c2 * zz;
    // `multiplyQuat`, written out for the values that are already at hand.
    const ax = rotations[4 * parent];
    const ay = rotations[4 * parent + 1];
    const az = rotations[4 * parent + 2];
    const aw = rotations[4 * parent + 3];
    rotations[4 * node] = aw * x + ax * w + ay * z - az * y;
    rotations[4 * node + 1] = aw * y - ax * z + ay * w + az * x;
    rotations[4 * node + 2] = aw * z + ax * y - ay * x + az * w;
    rotations[4 * node + 3] = aw * w - ax * x - ay * y - az * z;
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
