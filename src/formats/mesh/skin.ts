import { Matrix4 } from 'three';
import type { Skin } from '../surface';
import type { PolygonMesh, SkinJoint } from './polygon-mesh';

/** Losing less of a vertex's weight than this is not worth a warning. */
const NEGLIGIBLE_SHARE = 1e-4;

/** The four weights that are kept, and the strongest that is lost. */
const RANKS = 5;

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
  const strongest = strongestWeights(joints, Math.ceil(mesh.points.length / 3));
  const slots = new Uint16Array(4 * vertexPoints.length);
  const weights = new Float32Array(4 * vertexPoints.length);
  let trimmed = false;
  let unweighted = false;
  for (let vertex = 0; vertex < vertexPoints.length; vertex++) {
    const first = RANKS * vertexPoints[vertex];
    let total = 0;
    for (let k = 0; k < 4; k++) total += strongest.weights[first + k];
    trimmed ||= strongest.weights[first + 4] > NEGLIGIBLE_SHARE * total;
    unweighted ||= total === 0;
    if (total === 0) [slots[4 * vertex], weights[4 * vertex]] = [joints.length, 1];
    for (let k = 0; total > 0 && k < 4; k++) {
      slots[4 * vertex + k] = strongest.joints[first + k];
      weights[4 * vertex + k] = strongest.weights[first + k] / total;
    }
  }

  const used = unweighted ? [...joints, { node: mesh.node, inverseBind: new Matrix4() }] : joints;
  const nodes = used.map(({ node }) => node);
  const inverseBinds = Float32Array.from(used.flatMap(({ inverseBind }) => inverseBind.elements));
  return { skin: { nodes, inverseBinds, joints: slots, weights }, trimmed, unweighted };
}

/** `RANKS` weights for each point, strongest first, and their joints. Spare ranks are 0. */
function strongestWeights(
  skin: SkinJoint[],
  pointCount: number,
): { joints: Uint16Array; weights: Float64Array } {
  const joints = new Uint16Array(RANKS * pointCount);
  const weights = new Float64Array(RANKS * pointCount);
  // A joint may list a point more than once, so its weights are summed before they are ranked.
  const sums = new Float64Array(pointCount);
  for (const [joint, own] of skin.entries()) {
    const { points } = own;
    for (let i = 0; i < points.length; i++)
      if (own.weights[i] > 0) sums[points[i]] += own.weights[i];
    for (let i = 0; i < points.length; i++) {
      const sum = sums[points[i]];
      const first = RANKS * points[i];
      let rank = first + RANKS - 1;
      sums[points[i]] = 0;
      if (!(sum > weights[rank])) continue;
      for (; rank > first && sum > weights[rank - 1]; rank--) {
        weights[rank] = weights[rank - 1];
        joints[rank] = joints[rank - 1];
      }
      weights[rank] = sum;
      joints[rank] = joint;
    }
  }
  return { joints, weights };
}
