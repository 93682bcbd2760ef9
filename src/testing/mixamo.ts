import { encode } from 'fast-png';
import { Matrix4, Vector3 } from 'three';
import type { Vec3 } from '../rig/math';
import { doubles, type FbxKey, FbxScene, layerElement } from './fbx';
import type { Encoding } from './fbx-records';

/** Imitations of Mixamo's downloads, since the real ones may not be redistributed. */

export interface MixamoOptions {
  skin?: boolean;
  prefix?: string;
  /** As Blender re-exports it: under a rotated and scaled Armature node, with no PreRotation. */
  viaBlender?: boolean;
  encoding?: Encoding;
}

/** `place` is the scene position at rest, in centimetres. Bones point along Y, rotated about Z. */
type MixamoRow = [name: string, parent: string | null, place: Vec3, degrees: number];

const limbs = (side: string, x: number): MixamoRow[] => [
  [`${side}Shoulder`, 'Spine2', [6 * x, 144, 0], -90 * x],
  [`${side}Arm`, `${side}Shoulder`, [18 * x, 144, 0], -90 * x],
  [`${side}ForeArm`, `${side}Arm`, [45 * x, 144, 0], -90 * x],
  [`${side}Hand`, `${side}ForeArm`, [72 * x, 144, 0], -90 * x],
  [`${side}UpLeg`, 'Hips', [9 * x, 94, 0], 180],
  [`${side}Leg`, `${side}UpLeg`, [9 * x, 52, 0], 180],
  [`${side}Foot`, `${side}Leg`, [9 * x, 10, 0], 180],
  [`${side}ToeBase`, `${side}Foot`, [9 * x, 0, 11], 180],
];

export const MIXAMO_ROWS: MixamoRow[] = [
  ['Hips', null, [0, 100, 0], 0],
  ['Spine', 'Hips', [0, 110, 0], 0],
  ['Spine1', 'Spine', [0, 122, 0], 0],
  ['Spine2', 'Spine1', [0, 135, 0], 0],
  ['Neck', 'Spine2', [0, 150, 0], 0],
  ['Head', 'Neck', [0, 160, 0], 0],
  ...limbs('Left', 1),
  ...limbs('Right', -1),
];

export const MIXAMO_PNG = encode({ width: 1, height: 1, data: Uint8Array.of(200, 90, 40, 255) });

/**
 * A T-posed humanoid with a small square at each joint. Over one second at 30 fps its hips go 1.2 m
 * along +Z and its left arm drops to its side.
 */
export function buildMixamo(options: MixamoOptions = {}): Uint8Array {
  const { skin = true, prefix = 'mixamorig:', viaBlender = false, encoding } = options;
  const scene = new FbxScene();
  // The Armature's space is Z up and in metres.
  const armature = { 'Lcl Rotation': [-90, 0, 0], 'Lcl Scaling': [100, 100, 100] };
  const top = viaBlender ? scene.model('Armature', 0n, armature, 'Null') : 0n;
  const unit = viaBlender ? 100 : 1;
  const empty = scene.take(viaBlender ? 'Armature|Take 001|BaseLayer' : 'Take 001', 0, 10 / 3);
  const { layer } = scene.take(viaBlender ? 'Armature|mixamo.com|Layer0' : 'mixamo.com', 0, 1);
  const ramp = (from: number, by: number): FbxKey[] =>
    Array.from({ length: 31 }, (_, n) => [n / 30, from + (by * n) / 30]);

  const bones = new Map<string | null, { bone: bigint; bind: Matrix4; degrees: number }>();
  for (const [name, parent, place, degrees] of MIXAMO_ROWS) {
    const above = bones.get(parent);
    const bind = new Matrix4().makeRotationZ((degrees * Math.PI) / 180).setPosition(...place);
    bind.scale(new Vector3().setScalar(unit));
    const inArmature = viaBlender ? [0, 0, 1] : place;
    const local = above && new Vector3(...place).applyMatrix4(above.bind.clone().invert());
    const [x, y, z] = local ?? inArmature;
    const turn = [viaBlender && !above ? 90 : 0, 0, degrees - (above?.degrees ?? 0)];
    const bone = scene.model(prefix + name, above?.bone ?? top, {
      RotationActive: 1,
      InheritType: 1,
      'Lcl Translation': [x, y, z],
      [viaBlender ? 'Lcl Rotation' : 'PreRotation']: turn,
    });
    bones.set(name, { bone, bind, degrees });

    const [rx, ry, rz] = viaBlender ? turn : [0, 0, 0];
    const swing = { X: ramp(rx, 0), Y: ramp(ry, 0), Z: ramp(rz, name === 'LeftArm' ? -90 : 0) };
    scene.animate(layer, bone, 'Lcl Rotation', swing);
    if (above) continue;
    const [dy, dz] = viaBlender ? [-1.2, 0] : [0, 120];
    scene.animate(layer, bone, 'Lcl Translation', {
      X: ramp(x, 0),
      Y: ramp(y, dy),
      Z: ramp(z, dz),
    });
    scene.animate(empty.layer, bone, 'Lcl Translation', {});
  }
  if (skin) addBody(scene, [...bones.values()]);
  return scene.encode(encoding);
}

function addBody(scene: FbxScene, bones: { bone: bigint; bind: Matrix4 }[]): void {
  const square = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  const points = MIXAMO_ROWS.flatMap(([, , [x, y, z]]) =>
    square.flatMap(([u, v]) => [x + 4 * u, y + 4 * v, z]),
  );
  const faces = bones.map((_, i) => square.map((_, k) => 4 * i + k));
  const uvs = doubles(
    'UV',
    bones.flatMap(() => square.flat().map((value) => (value + 1) / 2)),
  );
  const body = scene.model('Body', 0n, {}, 'Mesh');
  const geometry = scene.geometry(body, points, faces, [
    layerElement('UV', 'ByPolygonVertex', uvs),
  ]);
  const weightsOf = (i: number): Record<number, number> =>
    Object.fromEntries(faces[i].map((point) => [point, 1]));
  scene.skin(
    geometry,
    bones.map((bone, i) => ({ ...bone, weights: weightsOf(i) })),
  );
  const look = { TransparentColor: [1, 1, 1], TransparencyFactor: 1 };
  const material = scene.connect(scene.add('Material', 'Body_MAT', '', look), body);
  scene.texture(material, 'DiffuseColor', '../../tmp/skins.fbm/Body_Diffuse.png', MIXAMO_PNG);
}
