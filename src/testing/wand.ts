import { BoxGeometry } from 'three';
import { GltfFile } from './gltf-file';

/** Its colour in sRGB, whatever the light. */
export const WAND_COLOR = '#ff00ff';

/** A .gltf of a static mesh under an empty node: a stick 0.6 m long, from the origin along +Z. */
export function buildWand(): Uint8Array {
  const file = new GltfFile();
  const { position } = new BoxGeometry(0.04, 0.04, 0.6)
    .translate(0, 0, 0.3)
    .toNonIndexed().attributes;
  const bounds = { min: [-0.02, -0.02, 0], max: [0.02, 0.02, 0.6] };
  const POSITION = file.accessor('VEC3', [...position.array], bounds);
  const unlit = { KHR_materials_unlit: {} };
  return file.bytes({
    extensionsUsed: Object.keys(unlit),
    scenes: [{ nodes: [0] }],
    nodes: [
      { name: 'Root', children: [1] },
      { name: 'Wand', mesh: 0 },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 1, 1] }, extensions: unlit }],
  });
}
