import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { readVertexStart } from '../mmd/geometry';
import { createVertices, type Vertices } from '../mmd/model';
import type { PmxSource } from './source';

const SKINNING = { bdef1: 0, bdef2: 1, bdef4: 2, sdef: 3, qdef: 4 } as const;
const BONE_COUNTS = [1, 2, 4, 2, 4];

export function readVertices(source: PmxSource): Vertices {
  const { cursor, extraUvs, bytes } = source;
  const vertices = createVertices(cursor.count(37 + 16 * extraUvs + bytes.bone));
  for (let vertex = 0; vertex < vertices.count; vertex++) {
    readVertexStart(cursor, vertices, vertex);
    cursor.skip(16 * extraUvs);
    readSkinning(source, vertices, vertex);
    vertices.edgeScales[vertex] = cursor.float();
  }
  return vertices;
}

function readSkinning(source: PmxSource, { bones, weights, sdef }: Vertices, vertex: number): void {
  const { cursor, bytes } = source;
  const kind = cursor.u8();
  if (kind >= BONE_COUNTS.length) {
    throw new InputError('damaged', text`Vertex ${vertex} has an unknown kind of skinning.`);
  }
  const count = BONE_COUNTS[kind];
  const o = 4 * vertex;
  for (let i = 0; i < count; i++) bones[o + i] = cursor.int(bytes.bone);
  weights[o] = count === 1 ? 1 : cursor.float();
  if (count === 2) weights[o + 1] = 1 - weights[o];
  if (count === 4) weights.set(cursor.triple(), o + 1);
  if (kind === SKINNING.sdef) {
    sdef.set(vertex, [...cursor.vector(), ...cursor.vector(), ...cursor.vector()]);
  }
  if (kind === SKINNING.qdef) {
    source.unsupported(text`Dual quaternion (QDEF) vertices are skinned linearly.`);
  }
}
