import type { Triangles } from '../surface';
import { readAccessor } from './accessors';
import { readContainer } from './container';
import { isMorphCarrier } from './nodes';
import type { Gltf, GltfPrimitive } from './schema';

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

/** The triangles of a `GltfSurface`, by primitive. */
export function gltfTriangles(glb: Uint8Array): Triangles[] {
  const { json, bin = new Uint8Array() } = readContainer(glb);
  const views = json.bufferViews.map(({ byteOffset = 0, byteLength }) =>
    bin.subarray(byteOffset, byteOffset + byteLength),
  );
  const gltf: Gltf = { json, views };
  // Primitives often share one list of vertices.
  const accessors = new Map<number, Float32Array>();
  const read = (index: number | undefined): Float32Array | undefined => {
    if (index === undefined) return undefined;
    if (!accessors.has(index)) accessors.set(index, readAccessor(gltf, index));
    return accessors.get(index);
  };
  return json.nodes.flatMap(({ mesh, skin: skinIndex }, node) => {
    if (mesh === undefined || isMorphCarrier(json.meshes[mesh])) return [];
    const bones = json.skins[skinIndex ?? -1];
    return json.meshes[mesh].primitives.flatMap((primitive): Triangles[] => {
      const { POSITION, JOINTS_0, WEIGHTS_0 } = primitive.attributes;
      const [positions, joints, weights] = [POSITION, JOINTS_0, WEIGHTS_0].map(read);
      if (!positions) return [];
      const corners =
        read(primitive.indices) ?? Array.from({ length: positions.length / 3 }, (_, i) => i);
      const indices = asTriangles(primitive, corners);
      if (!bones || !joints || !weights) return [{ node, positions, indices }];
      const inverseBinds = read(bones.inverseBindMatrices) ?? [];
      const skin = { nodes: bones.joints, inverseBinds, joints, weights };
      return [{ node, positions, indices, skin }];
    });
  });
}

function asTriangles(
  { mode = TRIANGLES }: GltfPrimitive,
  corners: ArrayLike<number>,
): ArrayLike<number> {
  if (mode === TRIANGLES) return corners;
  const indices: number[] = [];
  for (let i = 0; i + 2 < corners.length; i++) {
    if (mode === FAN) indices.push(corners[0], corners[i + 1], corners[i + 2]);
    if (mode === STRIP)
      indices.push(corners[i], corners[i + 1 + (i % 2)], corners[i + 2 - (i % 2)]);
  }
  return indices;
}
