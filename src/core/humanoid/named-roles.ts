import { ancestors, isWithin, type Rig } from '../rig';
import { FINGERS, type Role, type Roles, SIDES, type Side } from '../roles';
import { type BoneName, type Part, readBoneNames } from './names';
import { assign, assignSpine, commonAncestor, lineage, nodesOf } from './tree';

interface Named extends BoneName {
  node: number;
  depth: number;
}

/** The bones that are named for a part, best first: the plainest name, then the nearest the root. */
type Find = (part: Part, side?: Side) => Named[];

const FINGER_PARTS = ['thumb', 'index', 'middle', 'ring', 'little'] as const;

/** Roles from English bone names of any scheme, with the hierarchy settling what names leave open. */
export function namedRoles(rig: Rig): Roles {
  const names = readBoneNames(rig.bones.map((node) => rig.nodes[node].name));
  const all = rig.bones
    .flatMap((node, i) => {
      const name = names[i];
      return name ? [{ ...name, node, depth: ancestors(rig, node).length }] : [];
    })
    .sort((a, b) => a.doubt - b.doubt || a.depth - b.depth);
  // Rigify has several copies of each bone, and the mesh follows the DEF ones.
  const deforming = all.filter(({ words }) => words.includes('def'));
  const pool = deforming.filter(({ part }) => part === 'lowerArm').length > 1 ? deforming : all;
  const find: Find = (part, side) => pool.filter((b) => b.part === part && b.side === side);

  const roles: Roles = {};
  for (const side of SIDES) {
    assignArm(roles, rig, find, side);
    assignLeg(roles, rig, find, side);
    assignFingers(roles, rig, find, side);
  }
  if (rig.kind === 'skeleton') assignTrunk(roles, rig, find);
  else assignBareTrunk(roles, find);
  const onHead = (list: Named[]): number | undefined => below(rig, list, roles.head)[0]?.node;
  const face = [find('eye', 'left'), find('eye', 'right'), find('jaw')].map((list) =>
    onHead(list.filter(({ doubt }) => doubt < 2)),
  );
  assign(roles, ['leftEye', 'rightEye', 'jaw'], face);
  return roles;
}

/** Those of `list` that hang from `top`. A bare list of names has no hierarchy to contradict. */
function below(rig: Rig, list: Named[], top: number | undefined): Named[] {
  if (top === undefined || rig.kind !== 'skeleton') return list.filter(({ node }) => node !== top);
  return list.filter(({ node }) => node !== top && isWithin(rig, node, top));
}

/** The best bone that hangs from `top`, or the best of any: a foot may be free, as an IK goal. */
function next(rig: Rig, list: Named[], top: number | undefined): number | undefined {
  return (below(rig, list, top)[0] ?? list.find(({ node }) => node !== top))?.node;
}

function assignArm(roles: Roles, rig: Rig, find: Find, side: Side): void {
  const [collar] = find('collar', side);
  const [shoulder] = find('shoulder', side);
  const [arm] = find('upperArm', side);
  const forearms = find('lowerArm', side);
  // Where no bone is called the arm, names are those of joints, and the shoulder starts the arm.
  const namesJoints = !arm && (collar !== undefined || forearms.length > 0);
  const upper = (namesJoints ? shoulder : arm)?.node;
  const lower = next(rig, forearms, upper);
  assign(
    roles,
    [`${side}Shoulder`, `${side}UpperArm`, `${side}LowerArm`, `${side}Hand`],
    [
      (collar ?? (namesJoints ? undefined : shoulder))?.node,
      upper,
      lower,
      next(rig, find('hand', side), lower),
    ],
  );
}

function assignLeg(roles: Roles, rig: Rig, find: Find, side: Side): void {
  const thighs = find('upperLeg', side);
  const shins = find('lowerLeg', side);
  const legs = find('leg', side);
  const upper = (thighs[0] ?? (shins.length > 0 ? legs[0] : undefined) ?? find('hips', side)[0])
    ?.node;
  const lower = next(rig, [...shins, ...legs], upper);
  const foot = next(rig, find('foot', side), lower);
  // After an ankle, a bone called the foot is its ball.
  const toes = below(rig, [...find('toes', side), ...find('foot', side)], foot)[0]?.node;
  assign(
    roles,
    [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`, `${side}Toes`],
    [upper, lower, foot, toes],
  );
}

function assignFingers(roles: Roles, rig: Rig, find: Find, side: Side): void {
  const wrist = roles[`${side}Hand`] ?? roles[`${side}LowerArm`];
  for (const [f, part] of FINGER_PARTS.entries()) {
    // Biped numbers its fingers from the thumb: Finger0, Finger01, Finger02, Finger1…
    const numbered = find('finger', side).filter(({ digits }) => digits[0] === String(f));
    const joints = below(rig, [...find(part, side), ...numbered], wrist)
      .filter(({ words }) => f === 0 || !words.includes('metacarpal'))
      .filter(({ doubt }, _, [best]) => doubt === best.doubt)
      .sort((a, b) => a.depth - b.depth || jointNumber(a) - jointNumber(b));
    // A bone in the palm is numbered 0, or shares its number with the knuckle.
    const startsInPalm =
      f > 0 &&
      joints.length > 3 &&
      (/^0+$/.test(joints[0].digits) || jointNumber(joints[0]) === jointNumber(joints[1]));
    const nodes = joints.slice(startsInPalm ? 1 : 0).map(({ node }) => node);
    assign(
      roles,
      FINGERS[f].map((joint): Role => `${side}${joint}`),
      nodes,
    );
  }
}

function jointNumber({ words, digits }: Named): number {
  const named = ['metacarpal', 'proximal', 'intermediate', 'distal'];
  return Number(digits) + named.findIndex((word) => words.includes(word));
}

function assignTrunk(roles: Roles, rig: Rig, find: Find): void {
  const legs = nodesOf(roles, ['leftUpperLeg', 'rightUpperLeg']);
  const arms = nodesOf(roles, ['leftUpperArm', 'rightUpperArm']);
  const spines = [...find('spine'), ...find('chest'), ...find('upperChest')];
  spines.sort((a, b) => a.depth - b.depth);
  const carriesLegs = (node: number): boolean =>
    legs.length > 0 && legs.every((leg) => isWithin(rig, leg, node));
  // Rigify calls everything from the hips to the head a spine.
  const isRigify = find('head').length === 0 && spines.length >= 6;
  const pelvises = [...find('hips'), ...find('pelvis')].map(({ node }) => node);
  const hips =
    pelvises.find(carriesLegs) ??
    (isRigify ? spines[0].node : undefined) ??
    (legs.length === 2 ? commonAncestor(rig, legs) : undefined) ??
    pelvises[0];
  const necks = find('neck').map(({ node }) => node);
  const head = isRigify ? spines.at(-1)?.node : next(rig, find('head'), necks[0]);
  const fork = arms.length === 2 ? commonAncestor(rig, arms) : undefined;
  const top = head ?? necks[0] ?? fork ?? spines.at(-1)?.node;
  const bones = new Set(rig.bones);
  const column = (top === undefined ? [] : lineage(rig, top))
    .filter((node) => bones.has(node) && node !== head && !pelvises.includes(node))
    .filter((node) => !carriesLegs(node) && !(hips !== undefined && isWithin(rig, hips, node)))
    .reverse();
  let neckAt = column.findIndex((node) => necks.includes(node));
  if (neckAt < 0 && fork !== undefined && column.includes(fork)) neckAt = column.indexOf(fork) + 1;
  if (neckAt < 0) neckAt = isRigify ? 3 : column.length;
  assign(roles, ['hips', 'neck', 'head'], [hips, column[neckAt], head]);
  assignSpine(roles, column.slice(0, neckAt));
}

/** With no hierarchy, and perhaps only a few names, each name has to speak for itself. */
function assignBareTrunk(roles: Roles, find: Find): void {
  const first = (...parts: Part[]): number | undefined => parts.flatMap((p) => find(p))[0]?.node;
  for (const { node, digits } of find('spine')) {
    // Unreal counts from spine_01, and Mixamo from Spine with no number.
    const level = Number(digits) - (digits.length > 1 ? 1 : 0);
    const role: Role | undefined = (['spine', 'chest', 'upperChest'] as const)[level];
    if (role) roles[role] ??= node;
  }
  assign(
    roles,
    ['hips', 'chest', 'upperChest', 'neck', 'head'],
    [first('hips', 'pelvis'), first('chest'), first('upperChest'), first('neck'), first('head')],
  );
}
