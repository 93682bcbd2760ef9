import { Matrix4 } from 'three';
import { GlbBuilder } from '../../src/formats/gltf/glb-builder';
import {
  avatarExtension,
  boneNodes,
  material,
  springExtension,
} from '../../src/sample/files/vrm-extensions';
import { PAINT_COLORS, type Paint } from '../../src/sample/model/palette';
import { BONES, restPosition } from '../../src/sample/skeleton';
import { balls } from './shapes';

const MORPHS = 60;
const TEXTURES = 6;

/** Over 40 MB: the sample's skeleton under some 30,000 vertices, dense morphs and six textures. */
export function heavyVrm(png: Uint8Array): Uint8Array {
  const glb = new GlbBuilder();
  const joints = BONES.map((bone) => restPosition(bone).toArray());
  const { vertices, indices } = balls(joints, 0.05, 22);
  const vectors = (values: number[]): number => glb.accessor(Float32Array.from(values), 'VEC3');
  const attributes = {
    POSITION: vectors(vertices.flatMap(({ position }) => position)),
    NORMAL: vectors(vertices.flatMap(({ normal }) => normal)),
    JOINTS_0: glb.accessor(Uint8Array.from(vertices.flatMap((v) => [v.joint, 0, 0, 0])), 'VEC4'),
    WEIGHTS_0: glb.accessor(Float32Array.from(vertices.flatMap(() => [1, 0, 0, 0])), 'VEC4'),
  };
  const targetNames = Array.from({ length: MORPHS }, (_, n) => `Swell ${n + 1}`);
  const targets = targetNames.map((_, n) => ({
    POSITION: vectors(
      vertices.flatMap(({ normal, joint }) => normal.map((k) => ((joint + n) % 8 ? 0 : 0.02 * k))),
    ),
  }));
  const paints = Object.keys(PAINT_COLORS).slice(0, TEXTURES) as Paint[];
  const share = 3 * Math.ceil(indices.length / 3 / TEXTURES);
  const primitives = paints.map((_, n) => ({
    attributes,
    targets,
    material: n,
    indices: glb.accessor(Uint16Array.from(indices.slice(n * share, (n + 1) * share)), 'SCALAR'),
  }));
  const inverseBinds = BONES.flatMap(
    (bone) => new Matrix4().makeTranslation(restPosition(bone).negate()).elements,
  );
  return glb.finish({
    scene: 0,
    scenes: [{ nodes: [0, BONES.length] }],
    nodes: [...boneNodes(BONES), { name: 'Body', mesh: 0, skin: 0 }],
    meshes: [{ primitives, extras: { targetNames } }],
    skins: [
      {
        joints: [...BONES.keys()],
        inverseBindMatrices: glb.accessor(Float32Array.from(inverseBinds), 'MAT4'),
      },
    ],
    // The writer gives each accessor a view with the same number.
    images: paints.map(() => ({
      mimeType: 'image/png',
      bufferView: glb.accessor(png.slice(), 'SCALAR'),
    })),
    textures: paints.map((_, source) => ({ source })),
    materials: paints.map((paint, index) => ({
      ...material(paint),
      pbrMetallicRoughness: { baseColorTexture: { index } },
    })),
    extensionsUsed: ['VRMC_vrm', 'VRMC_springBone', 'VRMC_materials_mtoon'],
    extensions: { VRMC_vrm: avatarExtension(BONES.length), VRMC_springBone: springExtension() },
  });
}
