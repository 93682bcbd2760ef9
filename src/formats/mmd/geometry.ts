import { InputError, type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { Mesh, MeshMorph, Skin } from '../surface';
import type { Cursor } from './cursor';
import { isIndex, type MmdModel, type Vertices } from './model';

/** Swaps the second and third corners of a triangle. */
const CORNER_SHIFTS = [0, 1, -1];

/** Reads the position, normal and UV with which a vertex starts in both formats. */
export function readVertexStart(cursor: Cursor, vertices: Vertices, vertex: number): void {
  vertices.positions.set(cursor.vector(), 3 * vertex);
  const normal = cursor.vector();
  const length = Math.hypot(...normal);
  vertices.normals.set(length > 0 ? normal.map((part) => part / length) : [0, 1, 0], 3 * vertex);
  vertices.uvs[2 * vertex] = cursor.float();
  vertices.uvs[2 * vertex + 1] = cursor.float();
}

/** Reads the triangle list, reversing MMD's clockwise winding. */
export function readTriangles(cursor: Cursor, indexBytes: number, vertices: number): Uint32Array {
  const indices = new Uint32Array(cursor.count(indexBytes));
  if (indices.length % 3 !== 0) {
    throw new InputError('damaged', text`The list of faces does not hold whole triangles.`);
  }
  for (let i = 0; i < indices.length; i++) {
    const vertex = cursor.uint(indexBytes);
    if (vertex >= vertices) {
      throw new InputError('damaged', text`A face uses vertex ${vertex} of only ${vertices}.`);
    }
    indices[i + CORNER_SHIFTS[i % 3]] = vertex;
  }
  return indices;
}

export function buildMesh(model: MmdModel, warnings: Warning[]): Mesh {
  const { positions, normals, uvs, edgeScales } = model.vertices;
  return {
    name: model.name,
    node: -1,
    positions,
    normals,
    uvs,
    indices: model.indices,
    groups: buildGroups(model, warnings),
    skin: model.bones.length > 0 ? buildSkin(model, warnings) : undefined,
    morphs: buildMorphs(model, warnings),
    edgeScales,
  };
}

function buildGroups({ materials, indices }: MmdModel, warnings: Warning[]): Mesh['groups'] {
  let end = 0;
  const groups = materials.map(({ indexCount }, material) => {
    const start = end;
    end = Math.min(start + indexCount - (indexCount % 3), indices.length);
    return { start, count: end - start, material };
  });
  if (materials.reduce((sum, { indexCount }) => sum + indexCount, 0) !== indices.length) {
    const what = text`The materials do not add up to the faces, so some faces may be missing.`;
    warnings.push(warning('face-count', what));
  }
  return groups.filter(({ count }) => count > 0);
}

function buildSkin({ vertices, bones }: MmdModel, warnings: Warning[]): Skin {
  const joints = new Uint16Array(4 * vertices.count);
  const weights = new Float32Array(4 * vertices.count);
  let loose = 0;
  for (let o = 0; o < joints.length; o += 4) {
    let total = 0;
    let isBroken = false;
    for (let i = o; i < o + 4; i++) {
      const isBone = isIndex(vertices.bones[i], bones.length);
      joints[i] = isBone ? vertices.bones[i] : 0;
      weights[i] = isBone ? Math.max(0, vertices.weights[i]) : 0;
      total += weights[i];
      isBroken ||= vertices.bones[i] >= bones.length && vertices.weights[i] > 0;
    }
    for (let i = o; i < o + 4; i++) weights[i] = total > 0 ? weights[i] / total : Number(i === o);
    if (isBroken || total === 0) loose++;
  }
  if (loose > 0) {
    const what = text`Vertices with missing bones or no weights were rebound (${loose} in all).`;
    warnings.push(warning('bad-weights', what));
  }
  const inverseBinds = new Float32Array(16 * bones.length);
  for (const [node, { position }] of bones.entries()) {
    const [x, y, z] = position.map((part) => 0 - part);
    inverseBinds.set([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1], 16 * node);
  }
  const skin: Skin = { nodes: [...bones.keys()], inverseBinds, joints, weights };
  if (vertices.sdef.size > 0) {
    skin.sdef = {
      vertices: Uint32Array.from(vertices.sdef.keys()),
      points: Float32Array.from([...vertices.sdef.values()].flat()),
    };
  }
  return skin;
}

function buildMorphs({ morphs, vertices: { count } }: MmdModel, warnings: Warning[]): MeshMorph[] {
  const broken: string[] = [];
  const built = morphs.flatMap(({ name, mesh }, morph): MeshMorph[] => {
    if (!mesh) return [];
    const { attribute, vertices, offsets } = mesh;
    if (vertices.every((vertex) => vertex < count)) return [{ morph, ...mesh }];
    broken.push(name);
    const width = attribute === 'uv' ? 2 : 3;
    return [
      {
        morph,
        attribute,
        vertices: vertices.filter((vertex) => vertex < count),
        offsets: offsets.filter((_, i) => vertices[Math.floor(i / width)] < count),
      },
    ];
  });
  if (broken.length > 0) {
    const what = text`Missing vertices were left out of these morphs: ${listNames(broken)}.`;
    warnings.push(warning('bad-morph', what));
  }
  return built.filter(({ vertices }) => vertices.length > 0);
}
