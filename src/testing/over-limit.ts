import { strToU8, zipSync } from 'fflate';
import { collada } from './dae';
import { FbxScene } from './fbx';
import { GltfFile } from './gltf-file';
import { buildPmx } from './mmd-pmx';
import { buildVmd } from './mmd-vmd';
import { SPECIMENS, utf8 } from './specimens';

/** A file that exceeds one limit, and text that its error must have. Projects use the specimens. */
type OverLimitFile = [label: string, name: string, make: () => Uint8Array, refusal: string];

const times = <T>(length: number, item: (i: number) => T): T[] =>
  Array.from({ length }, (_, i) => item(i));
const changed = (name: 'a.bvh' | 'a.json', from: string, to: string): Uint8Array =>
  utf8(new TextDecoder().decode(SPECIMENS[name]).replace(from, to));
const gltf = (json: object): Uint8Array => new GltfFile().bytes(json);

export function projectBytes(layers: object[], more: object = {}): Uint8Array {
  return utf8(JSON.stringify({ kasane: 1, characters: [{ model: 'a.vrm', layers }], ...more }));
}

const strip = (keys: object): Uint8Array =>
  projectBytes([{ strips: [{ file: 'a.bvh', ...keys }] }]);

const character = (keys: object): Uint8Array =>
  projectBytes([], { characters: [{ model: 'a.vrm', ...keys }] });
const stage = (keys: object): Uint8Array => projectBytes([], { stage: keys });
const pairs = (length: number): number[][] => times(length, (i) => [i / 10, i / length]);
const weights = (length: number): object => Object.fromEntries(times(length, (i) => [i, 1]));

/** A zip whose entries all claim to be `bytes` long when unpacked. */
function zipClaiming(entries: number, bytes: number): Uint8Array {
  const zip = Buffer.from(zipSync(Object.fromEntries(times(entries, (i) => [i, strToU8('x')]))));
  for (let at = zip.indexOf('PK\x01\x02'); at >= 0; at = zip.indexOf('PK\x01\x02', at + 4)) {
    zip.writeUInt32LE(bytes, at + 24);
  }
  return zip;
}

/** Many channels on one accessor that has no buffer view. */
function sharedKeys(): Uint8Array {
  const channels = times(1000, (node) => ({ sampler: 0, target: { node, path: 'scale' } }));
  return gltf({
    nodes: times(1000, () => ({})),
    accessors: ['SCALAR', 'VEC3'].map((type) => ({ type, componentType: 5126, count: 5e6 })),
    animations: [{ channels, samplers: [{ input: 0, output: 1 }] }],
  });
}

/** Two keys a bone, whose curves would be resampled over two hours. */
function longCurves(): Uint8Array {
  const file = new GltfFile();
  const values = times(18, (i) => i);
  const rows = times(500, (node): Parameters<GltfFile['animation']>[1][0] => [
    node,
    'translation',
    [0, 7200],
    values,
    'CUBICSPLINE',
  ]);
  return file.bytes({ nodes: times(500, () => ({})), animations: [file.animation('', rows)] });
}

function longFbxCurves(): Uint8Array {
  const scene = new FbxScene();
  const { layer } = scene.take('', 0, 7200);
  for (let i = 0; i < 200; i++) {
    scene.animate(layer, scene.model('a'), 'Lcl Rotation', {
      Y: [
        [0, 0],
        [7200, 90],
      ],
    });
  }
  return scene.encode();
}

/** Records of 13 bytes, each holding only its end offset. */
function emptyFbxRecords(count: number): Uint8Array {
  const head = SPECIMENS['a.fbx'].subarray(0, 27);
  const bytes = Buffer.concat([head, Buffer.alloc(13 * count)]);
  for (let at = head.length; at < bytes.length; at += 13) bytes.writeUInt32LE(at + 13, at);
  return bytes;
}

function manyMorphs(): Uint8Array {
  const targets = times(1000, () => ({}));
  const meshes = [{ primitives: [{ attributes: {}, targets }] }];
  return gltf({ meshes, nodes: times(60_000, () => ({ mesh: 0 })) });
}

const JOINT = 'JOINT a\n{\n';
const FBX = '; FBX 7.7.0 project file\n';
const PROJECT = 'a.kasane.json';
const CYCLE = { cues: [{ event: 1, next: 1, out: 0.25 }], events: [{ time: 0, event: 1 }] };
const LONG_CYCLE = { ...CYCLE, events: [0, 7000].map((time) => ({ time, event: 1 })) };
const PILE = {
  cues: [{ event: 1, fadeIn: 999 }],
  events: times(999, (time) => ({ time, event: 1 })),
};

export const OVER_LIMIT_FILES: OverLimitFile[] = [
  ['file size', 'a.bvh', () => new Uint8Array(2 ** 29 + 1), '512 MB'],
  ['zip entries', 'a.kasane', () => zipClaiming(10_001, 1), 'limit of 10000'],
  ['unpacked size', 'a.kasane', () => zipClaiming(5, 2 ** 29), '2 GB'],
  ['shared keys', 'a.gltf', sharedKeys, '2 GB'],
  ['long FBX curves', 'a.fbx', longFbxCurves, '2 GB'],
  ['long curves', 'a.gltf', longCurves, '2 GB'],
  [
    'BVH bones',
    'a.bvh',
    () => changed('a.bvh', 'JOINT', `${`${JOINT}}\n`.repeat(5000)}JOINT`),
    '4096',
  ],
  ['PMX bones', 'a.pmx', () => buildPmx({ bones: times(4097, () => ({ name: '' })) }), '4096'],
  ['VMD bones', 'a.vmd', () => buildVmd({ bones: times(4097, (i) => ({ name: `${i}` })) }), '4096'],
  ['glTF bones', 'a.gltf', () => gltf({ nodes: times(4097, () => ({})) }), '4096'],
  ['COLLADA bones', 'a.dae', () => collada('<node/>'.repeat(4097)), '4096'],
  ['nodes', 'a.gltf', () => gltf({ nodes: times(65_537, () => ({})) }), '65536'],
  ['morphs', 'a.gltf', manyMorphs, '16384'],
  ['BVH nesting', 'a.bvh', () => changed('a.bvh', 'JOINT', JOINT.repeat(1e5)), '512 levels'],
  ['XML nesting', 'a.dae', () => collada('<node>'.repeat(1e5)), '512 levels'],
  ['FBX nesting', 'a.fbx', () => utf8(FBX + 'A: {'.repeat(1e5)), '512 levels'],
  ['JSON nesting', PROJECT, () => utf8('['.repeat(1e6)), '512 levels'],
  ['XML elements', 'a.dae', () => collada('<a/>'.repeat(1e7)), '2 million'],
  ['ASCII FBX records', 'a.fbx', () => utf8(FBX + 'A: 1\n'.repeat(3e6)), '2 million'],
  ['binary FBX records', 'a.fbx', () => emptyFbxRecords(3e6), '2 million'],
  ['JSON elements', 'a.json', () => utf8(`[${'{},'.repeat(1e7)}{}]`), '2 million'],
  ['JSON values', 'a.json', () => utf8(`[${'0,'.repeat(21e6)}0]`), '20 million'],
  ['VPD lines', 'a.vpd', () => utf8(`Vocaloid Pose Data${'\n'.repeat(1e7)}`), '2 million'],
  ['a VMD key', 'a.vmd', () => buildVmd({ bones: [{ name: 'a', frame: 4e9 }] }), '2 hours'],
  ['a frame time', 'a.bvh', () => changed('a.bvh', 'Time: 0.25', 'Time: 4e9'), '2 hours'],
  [
    'a duration',
    'a.json',
    () => changed('a.json', '"duration": 0.5', '"duration": 4e9'),
    '2 hours',
  ],
  ['a start', PROJECT, () => strip({ start: 4e9 }), 'strips[0].start: It lasts'],
  ['a loop count', PROJECT, () => strip({ loop: 4e9 }), 'Layer "1": It lasts'],
  ['a speed', PROJECT, () => strip({ speed: 1e-8 }), '2 hours'],
  ['a frame rate', PROJECT, () => projectBytes([], { fps: 1e9 }), '1000'],
  ['layers', PROJECT, () => projectBytes(times(257, () => ({}))), 'limit is 256'],
  ['strips', PROJECT, () => projectBytes([{ strips: times(20_001, () => ({})) }]), '20000'],
  ['characters', PROJECT, () => projectBytes([], { characters: times(1e5, () => ({})) }), '256'],
  ['markers', PROJECT, () => projectBytes([], { markers: times(1e6, () => 0) }), '20000'],
  [
    'stacked strips',
    PROJECT,
    () => projectBytes([{ strips: times(20_000, () => ({})) }]),
    'at once',
  ],
  ['piled cues', PROJECT, () => projectBytes([PILE]), 'at once'],
  [
    'cues cycling between events',
    PROJECT,
    () => projectBytes(times(256, () => LONG_CYCLE)),
    '60000',
  ],
  ['cycling cues', PROJECT, () => projectBytes(times(256, () => CYCLE)), '60000'],
  ['path points', PROJECT, () => character({ path: pairs(20_001) }), 'path: It has a list'],
  [
    'a far path',
    PROJECT,
    () =>
      character({
        path: [
          [0, 0],
          [0, 1e308],
        ],
      }),
    'path[1][1] cannot',
  ],
  ['pins', PROJECT, () => character({ pins: times(1e6, () => 0) }), 'pins: It has 1000000'],
  ['looks', PROJECT, () => character({ looks: times(2001, () => 0) }), 'limit is 2000.'],
  [
    'stacked pins',
    PROJECT,
    () => character({ pins: times(2000, () => ({ bone: 'leftHand' })) }),
    'pins: 2000 of them hold or fade at once',
  ],
  [
    'long fades of looks',
    PROJECT,
    () => character({ looks: times(65, (start) => ({ at: 'camera', start, fadeIn: 99 })) }),
    'limit is 64',
  ],
  [
    'a late pin',
    PROJECT,
    () => character({ pins: [{ bone: 'leftHand', end: 4e9 }] }),
    'at most 7200',
  ],
  ['warp keys', PROJECT, () => strip({ warp: pairs(20_001) }), 'warp: It has a list'],
  [
    'a long warp',
    PROJECT,
    () =>
      strip({
        warp: [
          [0, 0],
          [7000, 0.5],
        ],
        loop: 2,
      }),
    '2 hours',
  ],
  [
    'foot marks',
    PROJECT,
    () => strip({ contacts: { leftFoot: pairs(20_001) } }),
    'leftFoot: It has a list',
  ],
  [
    'morph keys',
    PROJECT,
    () => strip({ morphs: { aa: pairs(20_001) } }),
    'morphs.aa: It has a list',
  ],
  ["a strip's morphs", PROJECT, () => strip({ morphs: weights(16_385) }), '16384'],
  ['scenery', PROJECT, () => stage({ scenery: times(257, () => 0) }), '257 pieces of scenery'],
  ["scenery's morphs", PROJECT, () => stage({ scenery: [{ morphs: weights(16_385) }] }), '16384'],
  ['a video frame', PROJECT, () => stage({ frame: [1e5, 1e5] }), 'at most 4096'],
];
