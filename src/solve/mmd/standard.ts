import type { Vec3 } from '../../rig/math';
import { type Ik, MMD_METRES_PER_UNIT, type MmdBone, type Range } from '../../rig/mmd/types';
import { createNode, createRig, type Rig } from '../../rig/rig';
import { FINGERS, type Role, type Roles, SIDES, type Side } from '../../rig/roles';

/** A character's legs, in any one unit. Only the ratios count. */
export interface LegProportions {
  thigh: number;
  shin: number;
  /** From one hip joint to the other. */
  hipSpacing: number;
}

/** A bone, placed in model space. */
interface StandardBone {
  name: string;
  parent: string | null;
  at: Vec3;
  role?: Role;
  follows?: [source: string, ratio: number];
  fixedAxis?: Vec3;
  ik?: Pick<Ik, 'iterations' | 'stepRadians'> & { effector: string; links: [string, Range?][] };
}

/** Thigh plus shin, in MMD units. A dance's travel is authored for legs about this long. */
const LEG_UNITS = 9.4;
const ANKLE_HEIGHT = 1.25;
/** A slight bend at rest, which tells IK the way that the knee folds. */
const KNEE_FORWARD = 0.16;
const ORDINARY: LegProportions = { thigh: 4.6, shin: 4.8, hipSpacing: 1.8 };
const ARM_SLOPE = (35 * Math.PI) / 180;
const KNEE: Range = { min: [Math.PI / 360, 0, 0], max: [Math.PI, 0, 0] };

/**
 * An MMD skeleton of ordinary build with the semi-standard bones, 1.6 m tall, in MMD's A-pose.
 * A VMD or VPD reaches other characters by being solved and finished on it, then retargeted.
 *
 * Given the character's `legs`, it takes their shape at its own length, so that the rotations which
 * plant its feet plant the character's too.
 */
export function standardMmdRig(legs: LegProportions = ORDINARY): Rig {
  const isUsable = legs.thigh > 0 && legs.shin > 0 && legs.hipSpacing >= 0;
  const rows = [
    ...trunkRows(),
    ...SIDES.flatMap((side) => [...armRows(side), ...legRows(side, isUsable ? legs : ORDINARY)]),
  ];
  const indexOf = (name: string | null): number => rows.findIndex((row) => row.name === name);
  const nodes = rows.map(({ name, parent, at }) => {
    const [x, y, z] = rows[indexOf(parent)]?.at ?? [0, 0, 0];
    return createNode(name, indexOf(parent), { position: [at[0] - x, at[1] - y, at[2] - z] });
  });
  const roles: Roles = {};
  for (const [node, { role }] of rows.entries()) if (role) roles[role] = node;
  return createRig(nodes, {
    roles,
    space: { metresPerUnit: MMD_METRES_PER_UNIT, rotation: [0, 0, 0, 1] },
    mmd: { bones: rows.map((row) => toBone(row, indexOf)), boneMorphs: [], bodies: [], joints: [] },
  });
}

function toBone(
  { follows, fixedAxis, ik }: StandardBone,
  indexOf: (name: string) => number,
): MmdBone {
  const bone: MmdBone = { layer: ik ? 1 : 0, afterPhysics: false, fixedAxis };
  if (follows) {
    const [source, ratio] = follows;
    bone.append = { source: indexOf(source), ratio, rotation: true, position: false, local: false };
  }
  if (ik) {
    const links = ik.links.map(([name, limits]) => ({ node: indexOf(name), limits }));
    bone.ik = { ...ik, effector: indexOf(ik.effector), links };
  }
  return bone;
}

function trunkRows(): StandardBone[] {
  const eye = (name: string, role: Role, x: number): StandardBone => {
    return { name, parent: '頭', at: [x, 17.7, 0.5], role, follows: ['両目', 1] };
  };
  return [
    { name: '全ての親', parent: null, at: [0, 0, 0] },
    { name: 'センター', parent: '全ての親', at: [0, 8, 0] },
    { name: 'グルーブ', parent: 'センター', at: [0, 8.2, 0] },
    { name: '腰', parent: 'グルーブ', at: [0, 11.6, -0.3] },
    { name: '下半身', parent: '腰', at: [0, 12.4, 0], role: 'hips' },
    { name: '上半身', parent: '腰', at: [0, 12.5, 0], role: 'spine' },
    { name: '上半身2', parent: '上半身', at: [0, 13.7, 0], role: 'chest' },
    { name: '上半身3', parent: '上半身2', at: [0, 14.7, 0], role: 'upperChest' },
    { name: '首', parent: '上半身3', at: [0, 16.1, 0], role: 'neck' },
    { name: '頭', parent: '首', at: [0, 16.9, 0], role: 'head' },
    { name: '両目', parent: '頭', at: [0, 20.5, 0.5] },
    eye('左目', 'leftEye', 0.4),
    eye('右目', 'rightEye', -0.4),
  ];
}

function sideOf(side: Side): [prefix: string, sign: number] {
  return side === 'left' ? ['左', 1] : ['右', -1];
}

/** Each finger's name, and its knuckle and joint spacing as distances along and across the hand. */
const HAND = [
  { name: '親指', along: 0.2, across: 0.2, step: [0.27, 0.2] },
  { name: '人指', along: 0.9, across: 0.28, step: [0.3, 0] },
  { name: '中指', along: 0.93, across: 0.08, step: [0.33, 0] },
  { name: '薬指', along: 0.9, across: -0.11, step: [0.3, 0] },
  { name: '小指', along: 0.82, across: -0.29, step: [0.24, 0] },
];

function armRows(side: Side): StandardBone[] {
  const [s, sign] = sideOf(side);
  const fixedAxis: Vec3 = [sign * Math.cos(ARM_SLOPE), -Math.sin(ARM_SLOPE), 0];
  const down = (along: number, z = 0): Vec3 => [
    sign * 1.3 + along * fixedAxis[0],
    15.5 + along * fixedAxis[1],
    z,
  ];
  const collar: Vec3 = [sign * 0.3, 15.7, 0];
  const wrist = 5.4;
  const fingers = HAND.flatMap(({ name, along, across, step }, finger) => {
    const digits = finger === 0 ? '０１２' : '１２３';
    return FINGERS[finger].map(
      (part, joint): StandardBone => ({
        name: s + name + digits[joint],
        parent: joint === 0 ? `${s}手首` : s + name + digits[joint - 1],
        at: down(wrist + along + joint * step[0], across + joint * step[1]),
        role: `${side}${part}`,
      }),
    );
  });
  return [
    { name: `${s}肩P`, parent: '上半身3', at: collar },
    { name: `${s}肩`, parent: `${s}肩P`, at: collar, role: `${side}Shoulder` },
    { name: `${s}肩C`, parent: `${s}肩`, at: down(0), follows: [`${s}肩P`, -1] },
    { name: `${s}腕`, parent: `${s}肩C`, at: down(0), role: `${side}UpperArm` },
    { name: `${s}腕捩`, parent: `${s}腕`, at: down(1.6), fixedAxis },
    { name: `${s}ひじ`, parent: `${s}腕捩`, at: down(2.8), role: `${side}LowerArm` },
    { name: `${s}手捩`, parent: `${s}ひじ`, at: down(4.3), fixedAxis },
    { name: `${s}手首`, parent: `${s}手捩`, at: down(wrist), role: `${side}Hand` },
    ...fingers,
  ];
}

function legRows(side: Side, { thigh, shin, hipSpacing }: LegProportions): StandardBone[] {
  const [s, sign] = sideOf(side);
  const scale = LEG_UNITS / (thigh + shin);
  const height = (length: number): number =>
    Math.sqrt(Math.max(0, (scale * length) ** 2 - KNEE_FORWARD ** 2));
  const x = (sign * scale * hipSpacing) / 2;
  const ankle: Vec3 = [x, ANKLE_HEIGHT, 0];
  const knee: Vec3 = [x, ankle[1] + height(shin), KNEE_FORWARD];
  const hip: Vec3 = [x, knee[1] + height(thigh), 0];
  const toe: Vec3 = [x, 0, 1.9];
  const legIk: StandardBone['ik'] = {
    effector: `${s}足首`,
    links: [[`${s}ひざ`, KNEE], [`${s}足`]],
    // More than a model's usual 40, which leave a nearly straight leg short of its goal.
    iterations: 200,
    stepRadians: 2,
  };
  const toeIk: StandardBone['ik'] = {
    effector: `${s}つま先`,
    links: [[`${s}足首`]],
    iterations: 3,
    stepRadians: 4,
  };
  return [
    { name: `腰キャンセル${s}`, parent: '下半身', at: hip, follows: ['腰', -1] },
    { name: `${s}足`, parent: `腰キャンセル${s}`, at: hip, role: `${side}UpperLeg` },
    { name: `${s}ひざ`, parent: `${s}足`, at: knee, role: `${side}LowerLeg` },
    { name: `${s}足首`, parent: `${s}ひざ`, at: ankle, role: `${side}Foot` },
    { name: `${s}足先EX`, parent: `${s}足首`, at: [x, 0.35, 1.25], role: `${side}Toes` },
    { name: `${s}つま先`, parent: `${s}足首`, at: toe },
    { name: `${s}足IK親`, parent: '全ての親', at: [x, 0, 0] },
    { name: `${s}足ＩＫ`, parent: `${s}足IK親`, at: ankle, ik: legIk },
    { name: `${s}つま先ＩＫ`, parent: `${s}足ＩＫ`, at: toe, ik: toeIk },
  ];
}
