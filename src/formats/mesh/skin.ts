import { Matrix4 } from 'three';
import type { Skin } from '../surface';
import type { PolygonMesh, SkinJoint } from './polygon-mesh';

/** Losing less of a vertex's weight than this is not worth a warning. */
const NEGLIGIBLE_SHARE = 1e-4;

interface BuiltSkin {
  skin: Skin;
  /** Some vertex had more than four weights. */
  trimmed: boolean;
  /** Some vertex had none, and follows the mesh's own node. */
  unweighted: boolean;
}

/** Keeps each vertex's four strongest weights, scaled to sum to 1. */
export function buildSkin(
  mesh: PolygonMesh,
  joints: SkinJoint[],
  vertexPoints: number[],
): BuiltSkin {
  const influences: Map<number, number>[] = [];
  for (const [joint, { points, weights }] of joints.entries()) {
    for (let i = 0; i < points.length; i++) {
      const point = points[i];
      if (!(weights[i] > 0 && point >= 0 && 3 * point < mesh.points.length)) continue;
      influences[point] ??= new Map();
      influences[point].set(joint, (influences[point].get(joint) ?? 0) + weights[i]);
    }
  }

  const slots = new Uint16Array(4 * vertexPoints.length);
  const weights = new Float32Array(4 * vertexPoints.length);
  let trimmed = false;
  let unweighted = false;
  for (const [vertex, point] of vertexPoints.entries()) {
    unweighted ||= !influences[point];
    const all = [...(influences[point] ?? [[joints.length, 1]])].sort((a, b) => b[1] - a[1]);
    const kept = all.slice(0, 4);
    const total = kept.reduce((sum, [, weight]) => sum + weight, 0);
    trimmed ||= all.length > 4 && all[4][1] > NEGLIGIBLE_SHARE * total;
    for (const [k, [joint, weight]] of kept.entries()) {
      slots[4 * vertex + k] = joint;
      weights[4 * vertex + k] = weight / total;
    }
  }

  const used = unweighted ? [...joints, { node: mesh.node, inverseBind: new Matrix4() }] : joints;
  const nodes = used.map(({ node }) => node);
  const inverseBinds = Float32Array.from(used.flatMap(({ inverseBind }) => inverseBind.elements));
  return { skin: { nodes, inverseBinds, joints: slots, weights }, trimmed, unweighted };
}
