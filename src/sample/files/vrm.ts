import { Matrix4, type Vector3 } from 'three';
import { GlbBuilder, type JsonObject } from '../../formats/gltf/glb-builder';
import { body } from '../model/body';
import { clothes } from '../model/clothes';
import { EXPRESSION_NAMES, EXPRESSIONS, NEUTRAL } from '../model/expressions';
import { face } from '../model/face';
import { hair } from '../model/hair';
import { mergeByPaint, type PaintedMesh } from '../model/mesh';
import { PAINT_COLORS, type Paint } from '../model/palette';
import { sculptorReady } from '../model/sculpt';
import { shoes } from '../model/shoes';
import type { Weights } from '../model/skin';
import { BONES, restPosition } from '../skeleton';
import { avatarExtension, boneNodes, material, springExtension } from './vrm-extensions';

const PAINTS = Object.keys(PAINT_COLORS) as Paint[];
const VERTEX_BUFFER = { target: 34962 };
const INDEX_BUFFER = { target: 34963 };

/** The mannequin, as a VRM 1.0 file. */
export async function writeMannequin(): Promise<Uint8Array> {
  await sculptorReady;
  const glb = new GlbBuilder();
  const bodyMeshes = mergeByPaint([...body(), ...clothes(), ...shoes(), ...hair()]);
  const meshes = [
    { name: 'Body', primitives: bodyMeshes.map((mesh) => primitive(glb, mesh)) },
    { name: 'Face', primitives: facePrimitives(glb), extras: { targetNames: EXPRESSION_NAMES } },
  ];
  const [bodyNode, faceNode] = [BONES.length, BONES.length + 1];
  const inverseBinds = BONES.flatMap(
    (bone) => new Matrix4().makeTranslation(restPosition(bone).negate()).elements,
  );
  return glb.finish({
    scene: 0,
    scenes: [{ nodes: [0, bodyNode, faceNode] }],
    nodes: [...boneNodes(BONES), ...meshes.map(({ name }, mesh) => ({ name, mesh, skin: 0 }))],
    meshes,
    skins: [
      {
        joints: [...BONES.keys()],
        inverseBindMatrices: glb.accessor(new Float32Array(inverseBinds), 'MAT4'),
      },
    ],
    materials: PAINTS.map(material),
    extensionsUsed: ['VRMC_vrm', 'VRMC_springBone', 'VRMC_materials_mtoon'],
    extensions: { VRMC_vrm: avatarExtension(faceNode), VRMC_springBone: springExtension() },
  });
}

function facePrimitives(glb: GlbBuilder): JsonObject[] {
  const shapes = EXPRESSION_NAMES.map((name) => face({ ...NEUTRAL, ...EXPRESSIONS[name] }));
  return face(NEUTRAL).map((mesh, part) => {
    const targets = shapes.map((shape) => {
      const moves = shape[part].vertices.map(({ position }, i) =>
        position.clone().sub(mesh.vertices[i].position),
      );
      return { POSITION: vectors(glb, moves) };
    });
    return { ...primitive(glb, mesh), targets };
  });
}

function primitive(glb: GlbBuilder, { paint, vertices, indices }: PaintedMesh): JsonObject {
  const influences = vertices.flatMap(({ weights }) => strongestFour(weights));
  const positions = vertices.map(({ position }) => position);
  const normals = vertices.map(({ normal }) => normal);
  const joints = Uint8Array.from(influences, ([joint]) => joint);
  const shares = Float32Array.from(influences, ([, share]) => share);
  return {
    material: PAINTS.indexOf(paint),
    indices: glb.accessor(new Uint16Array(indices), 'SCALAR', INDEX_BUFFER),
    attributes: {
      POSITION: vectors(glb, positions),
      NORMAL: vectors(glb, normals),
      JOINTS_0: glb.accessor(joints, 'VEC4', VERTEX_BUFFER),
      WEIGHTS_0: glb.accessor(shares, 'VEC4', VERTEX_BUFFER),
    },
  };
}

function vectors(glb: GlbBuilder, list: Vector3[]): number {
  const values = Float32Array.from(list.flatMap((vector) => vector.toArray()));
  return glb.accessor(values, 'VEC3', VERTEX_BUFFER);
}

/** Exactly four influences that add up to 1, each joint named once. */
function strongestFour(weights: Weights): [joint: number, share: number][] {
  const shares = new Map<number, number>();
  for (const [bone, share] of weights) {
    const joint = BONES.indexOf(bone);
    shares.set(joint, (shares.get(joint) ?? 0) + share);
  }
  const kept = [...shares]
    .filter(([, share]) => share > 0.001)
    .sort((a, b) => b[1] - a[1])
    .slice(0, 4);
  const total = kept.reduce((sum, [, share]) => sum + share, 0);
  return [0, 1, 2, 3].map((i) => (i < kept.length ? [kept[i][0], kept[i][1] / total] : [0, 0]));
}
