import {
  type BodyFixture,
  type Bytes,
  bodyBytes,
  counted,
  field,
  floats,
  int,
  type JointFixture,
  join,
  jointBytes,
} from './mmd-bytes';

/** A PMD file of one triangle, in the file's own left-handed terms. */
export interface PmdFixture {
  materials?: { texture?: string; toon?: number }[];
  bones: PmdBone[];
  iks?: { goal: number; effector: number; links: number[] }[];
  /** The first is the base list. */
  morphs?: { name: string; panel: number; items: [index: number, offset: number[]][] }[];
  /** Without this, the file ends before its optional sections. */
  trailer?: {
    english?: boolean;
    toons?: string[];
    bodies?: BodyFixture[];
    joints?: JointFixture[];
  };
}

interface PmdBone {
  name: string;
  parent?: number;
  tail?: number;
  type?: number;
  ikField?: number;
  position?: number[];
}

/** Every vertex follows bone 0 by 70% and bone 1 by 30%. The last has no outline. */
export function buildPmd(model: PmdFixture): Uint8Array {
  const { materials = [{}], bones, iks = [], morphs = [] } = model;
  const corners = [0, 1, 2];
  return join(
    [...Buffer.from('Pmd')],
    [floats(1), field('モデル', 20), field('', 256)],
    counted(corners, (i) => [floats(i, i * i, 1, 0, 0, -1, 0, 0), int(2, 0, 1), 70, i >> 1]),
    counted(
      materials.flatMap(() => corners),
      (index) => int(2, index),
    ),
    counted(materials, ({ texture = '', toon = 0xff }) => [
      [floats(1, 1, 1, 1, 5, 0, 0, 0, 0.5, 0.5, 0.5), toon, 1],
      [int(4, 3), field(texture, 20)],
    ]),
    counted(bones, boneBytes, 2),
    counted(
      iks,
      ({ goal, effector, links }) => [
        [int(2, goal, effector), links.length, int(2, 40)],
        [floats(0.5), int(2, ...links)],
      ],
      2,
    ),
    counted(
      morphs,
      ({ name, panel, items }) => [
        [field(name, 20), int(4, items.length), panel],
        items.map(([index, offset]) => [int(4, index), floats(...offset)]),
      ],
      2,
    ),
    [0, 1, field('枠', 50), int(4, 0)],
    trailerBytes(model),
  );
}

function boneBytes(bone: PmdBone): Bytes {
  const { name, parent = -1, tail = 0, type = 0, ikField = 0, position = [0, 0, 0] } = bone;
  return [field(name, 20), int(2, parent, tail), type, int(2, ikField), floats(...position)];
}

function trailerBytes({ trailer, bones, morphs = [] }: PmdFixture): Bytes {
  if (!trailer) return [];
  const { english, toons = [], bodies = [], joints = [] } = trailer;
  const names = [...bones, ...morphs.slice(1)].map(() => field('part', 20));
  return [
    english ? [1, field('model', 20), field('', 256), names, field('frame', 50)] : 0,
    Array.from({ length: 10 }, (_, i) => field(toons[i] ?? '', 100)),
    counted(bodies, (body) => [field(body.name, 20), bodyBytes(body, 2)]),
    counted(joints, (joint) => [field(joint.name, 20), jointBytes(joint, 4)]),
  ];
}
