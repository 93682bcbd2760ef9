import { zipSync } from 'fflate';
import { Matrix4 } from 'three';
import { encodeShiftJis } from '../base/shift-jis';
import type { Vec3 } from '../rig/math';
import { humanoidRows, turn } from './build';
import { CAST_PROJECT } from './cast-project';
import { animation, collada, geometry, input, library, source } from './dae';
import { FbxScene } from './fbx';
import type { Encoding } from './fbx-records';
import { GltfFile } from './gltf-file';
import { buildCameraVmd } from './media';
import { buildPmd } from './mmd-pmd';
import { buildPmx, legBones } from './mmd-pmx';
import { buildVmd } from './mmd-vmd';

/**
 * One small, valid file of each format, which uses as much of the format as a few kilobytes can.
 * Most hold the same humanoid, who steps forward and bends an elbow.
 */

/** A bone whose name has a space and is not ASCII. */
export const TAIL = 'しっぽ 1';
const ROWS = [...humanoidRows(), [TAIL, 'hips', [0, 0, -0.1]] as [string, string, Vec3]];
const NAMES = ROWS.map(([name]) => name);
const ELBOW = NAMES.indexOf('leftLowerArm');
const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const BEND = [0, 0, 0, 1, ...turn('y', -60)];
const STEP = [0, 1, 0, 0, 1, 0.5];

export const utf8 = (content: string): Uint8Array => new TextEncoder().encode(content);
const json = (value: object): Uint8Array => utf8(`${JSON.stringify(value, null, 1)}\n`);
const childrenOf = (parent: string): number[] =>
  ROWS.flatMap((row, i) => (row[1] === parent ? [i] : []));

function bvh(): Uint8Array {
  let width = 3;
  const joint = (i: number): string[] => {
    const [name, parent, offset] = ROWS[i];
    const below = childrenOf(name).flatMap(joint);
    width += 3;
    return [
      `${parent ? 'JOINT' : 'ROOT'} ${name}`,
      '{',
      `  OFFSET ${offset.join(' ')}`,
      `  CHANNELS ${parent ? 3 : '6 Xposition Yposition Zposition'} Zrotation Xrotation Yrotation`,
      ...(below.length > 0 ? below : ['End Site', '{', '  OFFSET 0 0.05 0', '}']),
      '}',
    ];
  };
  const hierarchy = joint(0);
  const rows = [0, 1, 2].map((n) => [0, 1, n / 4, ...Array(width - 3).fill(2.5 * n)].join(' '));
  const lines = ['HIERARCHY', ...hierarchy, 'MOTION', 'Frames: 3', 'Frame Time: 0.25', ...rows];
  return utf8(`${lines.join('\n')}\n`);
}

function fbx(encoding: Encoding): Uint8Array {
  const scene = new FbxScene({ UpAxis: 1, UnitScaleFactor: 100, TimeMode: 6 });
  const ids: bigint[] = [];
  for (const [name, parent, position] of ROWS) {
    const turned = name === TAIL && { PreRotation: [0, 90, 0], 'Lcl Scaling': [1, 2, 1] };
    const props = { 'Lcl Translation': position, ...turned };
    ids.push(scene.model(name, ids[NAMES.indexOf(parent ?? '')], props));
  }
  const body = scene.model('Body', 0n, {}, 'Mesh');
  const bind = new Matrix4().makeTranslation(0, 1, 0);
  const clusters = [{ bone: ids[0], bind, weights: { 0: 1, 1: 1, 2: 1 } }];
  scene.skin(scene.geometry(body, TRIANGLE, [[0, 1, 2]]), clusters);
  scene.texture(scene.connect(scene.add('Material', 'Skin'), body), 'DiffuseColor', 'skin.png');
  const { layer } = scene.take('Step', 0, 0.5);
  const ramp = (to: number, flags?: number): [number, number, number?][] => [
    [0, 0, flags],
    [0.5, to, flags],
  ];
  scene.animate(layer, ids[0], 'Lcl Translation', { Z: ramp(0.5, 0x108) });
  scene.animate(layer, ids[ELBOW], 'Lcl Rotation', { Y: ramp(-60) });
  return scene.encode(encoding);
}

function dae(): Uint8Array {
  const node = (i: number): string => `<node id="n${i}" sid="s${i}" name="${NAMES[i]}" type="JOINT">
<translate sid="t">${ROWS[i][2].join(' ')}</translate><rotate sid="r">0 1 0 0</rotate>
${childrenOf(NAMES[i]).map(node).join('')}</node>\n`;
  const faces = `<triangles count="1">${input('VERTEX', 'g-vertices')}<p>0 1 2</p></triangles>`;
  const inverseBind = new Matrix4().makeTranslation(0, -1, 0).transpose().toArray();
  const skin = `<controller id="c"><skin source="#g">
${source('joints', ['s0'])}${source('binds', inverseBind, 16)}${source('weights', [1])}
<joints>${input('JOINT', 'joints')}${input('INV_BIND_MATRIX', 'binds')}</joints>
<vertex_weights count="3">${input('JOINT', 'joints')}${input('WEIGHT', 'weights', 1)}
<vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights></skin></controller>`;
  return collada(
    `${node(0)}<node name="Body"><instance_controller url="#c"><skeleton>#n0</skeleton>
</instance_controller></node>`,
    library('geometries', geometry('g', TRIANGLE, faces)) +
      library('controllers', skin) +
      library(
        'animations',
        animation('a', 'n0/t.Z', { INPUT: [0, 0.5], OUTPUT: [0, 0.5] }),
        animation('b', `n${ELBOW}/r.ANGLE`, {
          INPUT: [0, 0.5],
          OUTPUT: [0, -60],
          INTERPOLATION: ['LINEAR', 'LINEAR'],
        }),
      ),
    '<unit meter="1"/><up_axis>Y_UP</up_axis>',
  );
}

const BODY = ROWS.length;
const TIP = BODY + 1;
const HUMAN_BONES = NAMES.slice(0, -1).map((bone, node) => ({ bone, node }));
const humanoid = {
  humanBones: Object.fromEntries(HUMAN_BONES.map(({ bone, node }) => [bone, { node }])),
};

const VRM_0 = {
  VRM: {
    meta: { title: 'A', author: 'B' },
    humanoid: { humanBones: HUMAN_BONES },
    blendShapeMaster: {
      blendShapeGroups: [{ presetName: 'a', binds: [{ mesh: 0, index: 0, weight: 100 }] }],
    },
    firstPerson: { lookAtTypeName: 'BlendShape', lookAtVerticalUp: { xRange: 90, yRange: 1 } },
    secondaryAnimation: {
      boneGroups: [{ bones: [BODY - 1], stiffiness: 1, dragForce: 0.4, colliderGroups: [0] }],
      colliderGroups: [{ node: 0, colliders: [{ offset: { x: 0, y: 0, z: 0 }, radius: 0.05 }] }],
    },
  },
};

const VRM_1 = {
  VRMC_vrm: {
    specVersion: '1.0',
    meta: { name: 'A', authors: ['B'] },
    humanoid,
    expressions: { preset: { aa: { morphTargetBinds: [{ node: BODY, index: 0, weight: 1 }] } } },
    lookAt: { type: 'expression', rangeMapVerticalUp: { inputMaxValue: 90, outputScale: 1 } },
  },
  VRMC_springBone: {
    colliders: [{ node: 0, shape: { sphere: { offset: [0, 0, 0], radius: 0.05 } } }],
    colliderGroups: [{ colliders: [0] }],
    springs: [{ joints: [{ node: BODY - 1, stiffness: 1 }, { node: TIP }], colliderGroups: [0] }],
  },
};

const VRMA = {
  VRMC_vrm_animation: {
    specVersion: '1.0',
    humanoid,
    expressions: { preset: { aa: { node: BODY } } },
    lookAt: { node: TIP },
  },
};

function gltf(extensions?: object): Uint8Array {
  const file = new GltfFile();
  const nodes = ROWS.map(([name, , translation]) => ({
    name,
    translation,
    ...(name === TAIL && { rotation: turn('x', 10), scale: [1, 2, 1] }),
    children: name === TAIL ? [TIP] : childrenOf(name),
  }));
  const meshes = [file.mesh('Body', ['smile'], 1, true)];
  const animations = [
    file.animation('Step', [
      [0, 'translation', [0, 0.5], STEP],
      [ELBOW, 'rotation', [0, 0.5], BEND],
      [BODY, 'weights', [0, 0.5], [0, 0, 0, 0, 1, 0], 'CUBICSPLINE'],
    ]),
  ];
  const bytes = file.bytes({
    scenes: [{ nodes: [0, BODY] }],
    nodes: [...nodes, { name: 'Body', mesh: 0, skin: 0 }, { translation: [0, 0, -0.1] }],
    skins: [{ joints: [...NAMES.keys()] }],
    images: [{ uri: 'skin.png' }],
    textures: [{ source: 0 }],
    materials: [{ normalTexture: { index: 0 } }],
    meshes,
    animations,
    extensions,
  });
  return json(JSON.parse(new TextDecoder().decode(bytes)));
}

const CLIP = {
  name: 'Step',
  duration: 0.5,
  tracks: [
    { name: 'hips.position', type: 'vector', times: [0, 0.5], values: STEP },
    { name: 'leftLowerArm.quaternion', type: 'quaternion', times: [0, 0.5], values: BEND },
    { name: `${TAIL}.scale`, type: 'vector', times: [0], values: [1, 2, 1], interpolation: 2302 },
    { name: 'Body.morphTargetInfluences[smile]', type: 'number', times: [0, 0.5], values: [0, 1] },
  ],
};

const PHYSICS = {
  bodies: [{ name: 'a', bone: 0 }, { name: 'b' }],
  joints: [{ name: 'j', bodies: [0, 1] as [number, number] }],
};

const PMX = buildPmx({
  vertices: [0, 1, 2].map((x) => ({ position: [x, 0, 0], bones: [0, 1], weights: [0.5] })),
  indices: [0, 1, 2],
  textures: ['skin.png'],
  materials: [{ indexCount: 3, texture: 0 }],
  bones: legBones(),
  morphs: [
    { name: 'あ', kind: 0, items: [[1, [1]]] },
    { name: 'bone', kind: 2, items: [[4, [0, 1, 0, 0.1, 0, 0, 1]]] },
    { name: 'vertex', kind: 1, items: [[0, [1, 1, 1]]] },
  ],
  ...PHYSICS,
});

const PMD = buildPmd({
  bones: ['左足', '左ひざ', '左足首']
    .map((name, i) => ({ name, parent: i - 1, position: [0, -i, 0] }))
    .concat({ name: '左足ＩＫ', parent: -1, position: [0, -2, 0] }),
  iks: [{ goal: 3, effector: 2, links: [1, 0] }],
  morphs: ['base', 'あ'].map((name) => ({ name, panel: 3, items: [[0, [1, 1, 1]]] })),
  trailer: PHYSICS,
});

const VMD = buildVmd({
  bones: [{ name: '左足ＩＫ' }, { name: '左足ＩＫ', frame: 2, position: [0, 1, -1] }],
  morphs: [['あ', 1, 1]],
  cameraKeys: 1,
  ik: [[0, { 左足ＩＫ: true }]],
});

const CAMERA = buildCameraVmd(
  [{ frame: 0 }, { frame: 30, distance: -20, target: [1, 10, 0] }],
  [
    [0, [1, 1, 1], [0, -1, 0]],
    [30, [1, 0, 0], [-1, 0, 0]],
  ],
);

export const VPD_TEXT = `Vocaloid Pose Data file

a.osm; // 親ファイル名
1;

Bone0{左足ＩＫ
  0,1.5,2;
  0,0,0,1;
}

Morph0{あ
  0.5;
}
`;

const PROJECT = json({
  kasane: 1,
  fps: 30,
  duration: 3,
  files: { 'a.bvh': { metresPerUnit: 1, up: 'y', bones: { head: 'head' }, armSpacing: 5 } },
  characters: [
    {
      name: '主役 1',
      model: 'a.vrm',
      position: [1, 0, 0],
      heading: 90,
      props: [{ model: 'a.gltf', bone: 'head', rotation: [0, 0, 0, 1], scale: 1 }],
      layers: [
        {
          strips: [
            { file: 'a.bvh', loop: 2, speed: 1, smooth: 0.1, seam: 0.1, plantFeet: true },
            { file: 'a.vrma', start: 0.8, loop: -1, blend: 'inertial', matchHeading: true },
          ],
        },
        {
          mode: 'additive',
          weight: [[0, 0.5]],
          mask: { list: ['spine'], notlist: [5], weights: { chest: 0.5 } },
          strips: [{ pose: { head: [0, 10, 0] }, in: 0, out: 0.5, fadeIn: 0.1, fadeOut: 0.1 }],
          cues: [
            { event: 1, file: 'a.vrma', fadeIn: 0.2, loop: 1, speed: 1, next: 7 },
            { event: 7 },
          ],
          events: [{ time: 0.2, event: 1 }],
        },
      ],
    },
  ],
});

const LOOSE = {
  'a.bvh': bvh(),
  'a.fbx': fbx('binary32'),
  'wide.fbx': fbx('binary64'),
  'ascii.fbx': fbx('ascii'),
  'a.dae': dae(),
  'a.gltf': gltf(),
  'a.vrm': gltf(VRM_1),
  'old.vrm': gltf(VRM_0),
  'a.vrma': gltf(VRMA),
  'a.json': json(CLIP),
  'a.js': utf8(`// A clip\nexport const clip = ${JSON.stringify(CLIP, null, 1)};\n`),
  'a.pmx': PMX,
  'a.pmd': PMD,
  'a.vmd': VMD,
  'a.vpd': encodeShiftJis(VPD_TEXT),
  'camera.vmd': CAMERA,
  'a.kasane.json': PROJECT,
  'cast.kasane.json': json(CAST_PROJECT),
};

const ARCHIVED = ['a.kasane.json', 'a.vrm', 'a.gltf', 'a.bvh', 'a.vrma'] as const;

export const SPECIMENS = {
  ...LOOSE,
  'a.kasane': zipSync(Object.fromEntries(ARCHIVED.map((name) => [name, LOOSE[name]])), {
    mtime: '2020-01-02',
  }),
};
