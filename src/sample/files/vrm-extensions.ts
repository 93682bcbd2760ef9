import { Color } from 'three';
import type { JsonObject } from '../../formats/gltf/glb-builder';
import { nodeTable } from '../../formats/gltf/vrm/write-animation';
import type { Vec3 } from '../../rig/math';
import { EXPRESSION_NAMES, type ExpressionName } from '../model/expressions';
import { PAINT_COLORS, type Paint, type Swatch } from '../model/palette';
import { BONES, type Bone, HUMAN_BONES, PONYTAIL, parentBone, restOffset } from '../skeleton';

const META = {
  name: 'Mannequin',
  version: '1',
  authors: ['Kasane'],
  licenseUrl: 'https://vrm.dev/licenses/1.0/',
  avatarPermission: 'everyone',
  commercialUsage: 'corporation',
  creditNotation: 'unnecessary',
  allowRedistribution: true,
  modification: 'allowModificationRedistribution',
};

/** Expressions that move the eyelids, and would push a full blink past shut. */
const DAMPS_BLINK: ExpressionName[] = ['sad', 'angry', 'relaxed'];

/** A node for each bone, in the order of `bones`. */
export function boneNodes(bones: readonly Bone[]): JsonObject[] {
  return bones.map((bone) => {
    const children = bones.flatMap((other, node) => (parentBone(other) === bone ? [node] : []));
    const translation = restOffset(bone).toArray();
    return { name: bone, translation, children: children.length > 0 ? children : undefined };
  });
}

/** VRMC_vrm, for a file whose node `faceNode` holds one morph target for each expression. */
export function avatarExtension(faceNode: number): JsonObject {
  const expressions = EXPRESSION_NAMES.map((name, index) => [
    name,
    {
      morphTargetBinds: [{ node: faceNode, index, weight: 1 }],
      overrideBlink: DAMPS_BLINK.includes(name) ? 'blend' : 'none',
    },
  ]);
  // The irises are flat and far from their pivots, so a few degrees move them across the eye.
  const range = (outputScale: number): JsonObject => ({ inputMaxValue: 45, outputScale });
  return {
    specVersion: '1.0',
    meta: META,
    humanoid: { humanBones: nodeTable(HUMAN_BONES.map((bone, node) => [bone, node])) },
    expressions: { preset: Object.fromEntries(expressions) },
    lookAt: {
      type: 'bone',
      offsetFromHeadBone: [0, restOffset('leftEye').y, 0.08],
      rangeMapHorizontalInner: range(3.5),
      rangeMapHorizontalOuter: range(4.5),
      rangeMapVerticalDown: range(1.5),
      rangeMapVerticalUp: range(2),
    },
  };
}

/** VRMC_springBone: the ponytail, with colliders on the head and the back. */
export function springExtension(): JsonObject {
  const skull = { offset: [0, 0.11, 0.004], radius: 0.11 };
  const back = { offset: [0, 0.09, -0.04], tail: [0, -0.15, 0], radius: 0.1 };
  const joints = PONYTAIL.map((bone, i) => ({
    node: BONES.indexOf(bone),
    hitRadius: 0.025,
    stiffness: [4, 1.6, 0.9, 0.7, 0.6, 0.6][i],
    gravityPower: 0.55,
    gravityDir: [0, -1, 0],
    dragForce: 0.25,
  }));
  return {
    specVersion: '1.0',
    colliders: [
      { node: BONES.indexOf('head'), shape: { sphere: skull } },
      { node: BONES.indexOf('upperChest'), shape: { capsule: back } },
    ],
    colliderGroups: [{ name: 'Head and back', colliders: [0, 1] }],
    springs: [{ name: 'Ponytail', joints, colliderGroups: [0] }],
  };
}

/** An MToon material, with a matte fallback for viewers that do not support MToon. */
export function material(paint: Paint): JsonObject {
  const { lit, shade = lit, line }: Swatch = PAINT_COLORS[paint];
  const outline = line && {
    outlineWidthMode: 'worldCoordinates',
    outlineWidthFactor: 0.0014,
    outlineColorFactor: linear(line),
  };
  return {
    name: paint,
    pbrMetallicRoughness: {
      baseColorFactor: [...linear(lit), 1],
      metallicFactor: 0,
      roughnessFactor: 0.85,
    },
    extensions: {
      VRMC_materials_mtoon: {
        specVersion: '1.0',
        shadeColorFactor: linear(shade),
        shadingToonyFactor: 0.65,
        shadingShiftFactor: -0.15,
        ...outline,
      },
    },
  };
}

function linear(srgb: string): Vec3 {
  const { r, g, b } = new Color(srgb);
  return [r, g, b];
}
