import { Matrix4 } from 'three';
import type { Rig, RigNode } from '../../rig/rig';
import {
  isClose,
  isInvertible,
  isSameRotation,
  isUniform,
  type Transform,
  toMatrix,
  toTransform,
} from '../../rig/transform';
import { checkFinite } from './finite';

/**
 * Moves the `joints` of `rig` from the pose that a file was saved in, which may be any frame of a
 * motion, to the pose that its skin was bound in. `binds` has matrices in the file's space.
 *
 * Other nodes stay as saved, so a character that was placed or resized after binding stays so.
 */
export function restInBindPose(
  rig: Rig,
  binds: ReadonlyMap<number, Matrix4>,
  joints: readonly number[] = rig.bones,
): Rig {
  const bones = new Set(joints);
  const nodes = [...rig.nodes];
  const worlds: Matrix4[] = [];
  const hangsFromBound: boolean[] = [];
  for (const index of rig.order) {
    const node = nodes[index];
    const parentWorld = worlds[node.parent] ?? new Matrix4();
    const bind = binds.get(index);
    const isBound = bind !== undefined && isInvertible(bind) && isInvertible(parentWorld);
    worlds[index] = isBound ? bind : parentWorld.clone().multiply(toMatrix(node));
    hangsFromBound[index] = hangsFromBound[node.parent] || (isBound && bones.has(index));
    if (isBound && bones.has(index)) {
      const local = parentWorld.clone().invert().multiply(bind);
      const bound = hangsFromBound[node.parent]
        ? reflectAsSaved(local, node)
        : resize(toTransform(local, node.scale), node);
      nodes[index] = keepSavedIfClose(node, bound);
    }
    const { position, rotation, scale } = nodes[index];
    checkFinite([...position, ...rotation, ...scale], node.name);
  }
  return { ...rig, nodes };
}

/** Blender's bones cannot rest with negative scale, so a mirrored limb takes the saved pose's. */
function reflectAsSaved(local: Matrix4, { scale: saved }: Transform): Transform {
  const isLost = saved[0] * saved[1] * saved[2] < 0 && local.determinant() > 0;
  if (!isLost) return toTransform(local, saved);
  const bound = toTransform(local);
  const [x, y, z] = bound.scale.map((value, axis) => value * Math.sign(saved[axis]));
  return { ...bound, scale: [x, y, z] };
}

/** Gives the top bone its saved scale, which is the scale that its motions use. */
function resize(bound: Transform, saved: Transform): Transform {
  const ratios = saved.scale.map((value, axis) => value / bound.scale[axis]);
  const [ratio] = ratios;
  if (!(ratio > 0) || !isUniform(ratios) || Math.abs(ratio - 1) < 0.01) return bound;
  const [x, y, z] = bound.position;
  return { ...bound, position: [ratio * x, ratio * y, ratio * z], scale: saved.scale };
}

/** Keeps the saved values where the bound ones differ only by rounding. */
function keepSavedIfClose(saved: RigNode, { position, rotation, scale }: Transform): RigNode {
  return {
    ...saved,
    position: isClose(saved.position, position) ? saved.position : position,
    rotation: isSameRotation(saved.rotation, rotation) ? saved.rotation : rotation,
    scale: isClose(saved.scale, scale, 1e-4) ? saved.scale : scale,
  };
}
