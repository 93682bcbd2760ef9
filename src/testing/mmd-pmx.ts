import {
  type BodyFixture,
  type Bytes,
  bodyBytes,
  counted,
  floats,
  int,
  type JointFixture,
  join,
  jointBytes,
} from './mmd-bytes';

/** A PMX file, in the file's own left-handed terms. Bones refer to each other by name or index. */
export interface PmxFixture {
  version?: number;
  utf8?: boolean;
  indexBytes?: 1 | 2 | 4;
  extraUvs?: number;
  name?: string;
  comment?: string;
  vertices?: PmxVertex[];
  indices?: number[];
  textures?: string[];
  materials?: PmxMaterial[];
  bones?: PmxBone[];
  morphs?: PmxMorph[];
  bodies?: BodyFixture[];
  joints?: JointFixture[];
}

interface PmxVertex {
  position: number[];
  normal?: number[];
  uv?: number[];
  /** One, two or four bones. Two need one weight, and four need four. */
  bones?: number[];
  weights?: number[];
  sdef?: number[];
}

interface PmxMaterial {
  indexCount: number;
  /** Its diffuse colour and alpha. The ambient colour is then half of it, with no specular. */
  color?: number[];
  flags?: number;
  texture?: number;
  sphere?: [texture: number, mode: number];
  toon?: [isShared: 0 | 1, index: number];
}

type BoneRef = string | number;

export interface PmxBone {
  name: string;
  parent?: BoneRef;
  position?: number[];
  layer?: number;
  afterPhysics?: boolean;
  /** `flags` is 0x100, for rotation, unless given. */
  append?: { source: BoneRef; ratio: number; flags?: number };
  fixedAxis?: number[];
  /** A link's limits are the minimum's x, y and z, then the maximum's. */
  ik?: { effector: BoneRef; links: [BoneRef, number[]?][]; iterations?: number; step?: number };
}

interface PmxMorph {
  name: string;
  panel?: number;
  kind: number;
  /** An index and the floats after it. A material morph's operation goes between them. */
  items: [index: number, values: number[], operation?: number][];
}

export function buildPmx(model: PmxFixture): Uint8Array {
  const { version = 2, utf8 = false, indexBytes: size = 2, extraUvs = 0, bones = [] } = model;
  const string = (value: string): Bytes =>
    counted([...Buffer.from(value, utf8 ? 'utf8' : 'utf16le')], (byte) => byte);
  const name = (value: string): Bytes => [string(value), string('')];
  const bone = (ref: BoneRef = -1): Bytes =>
    int(size, typeof ref === 'number' ? ref : bones.findIndex((other) => other.name === ref));
  return join(
    [...Buffer.from('PMX ')],
    floats(version),
    [8, Number(utf8), extraUvs, Array<number>(6).fill(size)],
    name(model.name ?? 'モデル'),
    name(model.comment ?? ''),
    counted(model.vertices ?? [], (vertex) => vertexBytes(vertex, extraUvs, size)),
    counted(model.indices ?? [], (index) => int(size, index)),
    counted(model.textures ?? [], string),
    counted(model.materials ?? [], (material) => [name('材質'), materialBytes(material, size)]),
    counted(bones, (each) => [name(each.name), boneBytes(each, bone)]),
    counted(model.morphs ?? [], ({ name: label, panel = 4, kind, items }) => [
      [name(label), panel, kind],
      counted(items, ([index, values, operation]) => [
        [int(size, index), operation ?? []],
        floats(...values),
      ]),
    ]),
    counted(['Root'], (frame) => [name(frame), 1, counted(bones.slice(0, 1), () => [0, bone(0)])]),
    counted(model.bodies ?? [], (body) => [name(body.name), bodyBytes(body, size)]),
    counted(model.joints ?? [], (joint) => [name(joint.name), 0, jointBytes(joint, size)]),
    version > 2 ? int(4, 0) : [],
  );
}

function vertexBytes(vertex: PmxVertex, extraUvs: number, size: number): Bytes {
  const {
    position,
    bones = [0],
    weights = [],
    sdef,
    normal = [0, 0, -1],
    uv = [0.25, 0.75],
  } = vertex;
  return [
    floats(...position, ...normal, ...uv, ...Array<number>(4 * extraUvs).fill(9)),
    sdef ? 3 : bones.length >> 1,
    int(size, ...bones),
    floats(...weights, ...(sdef ?? []), 0.5),
  ];
}

function materialBytes(material: PmxMaterial, size: number): Bytes {
  const { indexCount, flags = 0, texture = -1, sphere = [-1, 0], toon = [0, -1] } = material;
  const { color } = material;
  const colors = color
    ? [...color, 0, 0, 0, 0, ...color.slice(0, 3).map((channel) => channel / 2)]
    : [1, 0.5, 0.25, 1, 0.5, 0.5, 0.5, 5, 0.25, 0.25, 0.25];
  return [
    [floats(...colors), flags, floats(0, 0, 1, 1, 2)],
    [int(size, texture, sphere[0]), sphere[1], toon[0], int(toon[0] ? 1 : size, toon[1])],
    int(4, 0, indexCount),
  ];
}

function boneBytes(bone: PmxBone, ref: (bone?: BoneRef) => Bytes): Bytes {
  const { parent, position = [0, 0, 0], layer = 0, afterPhysics, append, fixedAxis, ik } = bone;
  const flags =
    0x1e |
    (ik ? 0x20 : 0) |
    (append ? (append.flags ?? 0x100) : 0) |
    (fixedAxis ? 0x400 : 0) |
    (afterPhysics ? 0x1000 : 0);
  return [
    [floats(...position), ref(parent), int(4, layer), int(2, flags), floats(0, 0, 0)],
    append ? [ref(append.source), floats(append.ratio)] : [],
    floats(...(fixedAxis ?? [])),
    ik ? [ref(ik.effector), int(4, ik.iterations ?? 40), floats(ik.step ?? 2)] : [],
    ik ? counted(ik.links, ([node, range]) => [ref(node), range ? [1, floats(...range)] : 0]) : [],
  ];
}

/** A torso and a dead straight left leg, 5 units a segment, with leg IK, toe IK and a D bone. */
export function legBones(): PmxBone[] {
  const knee = [-Math.PI, 0, 0, -Math.PI / 360, 0, 0];
  return [
    { name: '全ての親' },
    { name: 'センター', parent: '全ての親', position: [0, 8, 0] },
    { name: '上半身', parent: 'センター', position: [0, 12, 0] },
    { name: '下半身', parent: 'センター', position: [0, 12, 0] },
    { name: '左足', parent: '下半身', position: [1, 11, 0] },
    { name: '左ひざ', parent: '左足', position: [1, 6, 0] },
    { name: '左足首', parent: '左ひざ', position: [1, 1, 0] },
    { name: '左つま先', parent: '左足首', position: [1, 0, -2] },
    {
      name: '左足ＩＫ',
      parent: '全ての親',
      position: [1, 1, 0],
      ik: { effector: '左足首', links: [['左ひざ', knee], ['左足']] },
    },
    {
      name: '左つま先ＩＫ',
      parent: '左足ＩＫ',
      position: [1, 0, -2],
      ik: { effector: '左つま先', links: [['左足首']], iterations: 3, step: 4 },
    },
    {
      name: '左足D',
      parent: '下半身',
      position: [1, 11, 0],
      layer: 1,
      append: { source: '左足', ratio: 1 },
    },
  ];
}
