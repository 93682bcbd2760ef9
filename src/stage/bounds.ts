import { Box3, Matrix4, Vector3 } from 'three';
import { type World, worldMatrix } from '../rig/world';
import type { VertexSet } from './vertex-sets';

/** For each node that moves something, a box in its own space around the vertices that it weights most. */
export type NodeBoxes = Map<number, Box3>;

/** Sampling this many vertices finds a mesh's extent closely enough. */
const MOST_SAMPLES = 10_000;

export function boxVertices(sets: VertexSet[]): NodeBoxes {
  const boxes: NodeBoxes = new Map();
  const point = new Vector3();
  for (const { geometries, node, skin } of sets) {
    const { position, skinIndex, skinWeight } = geometries[0].attributes;
    const stride = Math.ceil(position.count / MOST_SAMPLES);
    for (let vertex = 0; vertex < position.count; vertex += stride) {
      point.fromBufferAttribute(position, vertex);
      let owner = node;
      if (skin) {
        let most = 0;
        for (let k = 1; k < 4; k++) {
          if (skinWeight.getComponent(vertex, k) > skinWeight.getComponent(vertex, most)) most = k;
        }
        const joint = skinIndex.getComponent(vertex, most);
        if (joint >= skin.nodes.length) continue;
        owner = skin.nodes[joint];
        point.applyMatrix4(skin.inverseBinds[joint]);
      }
      if (!Number.isFinite(point.lengthSq())) continue;
      boxes.set(owner, (boxes.get(owner) ?? new Box3()).expandByPoint(point));
    }
  }
  return boxes;
}

export function boxJoints(nodes: number[]): NodeBoxes {
  return new Map(nodes.map((node) => [node, new Box3(new Vector3(), new Vector3())]));
}

const matrix = new Matrix4();
const posed = new Box3();

/** The box around a posed instance, at a cost that depends on its bones and not on its vertices. */
export function measureBoxes(out: Box3, boxes: NodeBoxes, world: World): Box3 {
  out.makeEmpty();
  for (const [node, box] of boxes) {
    out.union(posed.copy(box).applyMatrix4(worldMatrix(world, node, matrix)));
  }
  return out.isEmpty() ? out.expandByPoint(new Vector3()) : out;
}
