import { ancestors, chainsTo, childLists, isWithin, type Rig } from '../../rig/rig';
import { type Role, type Roles, SIDES, type Side } from '../../rig/roles';
import { createWorld, worldPosition } from '../../rig/world';
import { assignBareFingers } from './bare-fingers';
import { assignCollarbone } from './collarbone';
import { assignFingers } from './fingers';
import { type BoneName, hasWord, type NamedPart, readBoneNames } from './names';
import { assign, assignSpine, commonAncestor, lineage, linksBetween, nodesOf } from './tree';

interface NamedBone extends BoneName {
  node: number;
  depth: number;
  /** Whether it, or a bone that hangs from it, moves the mesh or is moved by the clips. */
  isUsed: boolean;
}

/** The bones that are named for a part, best first: the plainest name, then the nearest the root. */
type FindBones = (part: NamedPart, side?: Side) => NamedBone[];

/**
 * Roles from English bone names of any scheme, with the hierarchy settling what names leave open.
 * `used` are the nodes that the file's mesh or its clips show to matter.
 */
export function namedRoles(rig: Rig, used: Iterable<number> = []): Roles {
  const all = readNames(rig, new Set(chainsTo(rig, used)));
  // Rigify has several copies of each bone, and the mesh follows the DEF ones.
  const deforming = all.filter(({ words }) => words.includes('def'));
  const hasCopies = deforming.filter(({ part }) => part === 'lowerArm').length > 1;
  const pool = hasCopies ? deforming : all;
  const find: FindBones = (part, side) => pool.filter((b) => b.part === part && b.side === side);
  const world = createWorld(rig);
  const bones = new Set(rig.bones.filter((n) => !hasCopies || hasWord(rig.nodes[n].name, 'def')));
  const names = new Map(pool.map((name) => [name.node, name]));

  const roles: Roles = {};
  for (const side of SIDES) {
    assignArm(roles, rig, find, side);
    assignLeg(roles, rig, find, side);
  }
  for (const side of SIDES) {
    if (rig.kind !== 'skeleton') assignBareFingers(roles, pool, side);
    else {
      assignCollarbone(roles, { rig, world, bones }, side);
      assignFingers(roles, { rig, world, bones, names }, side);
    }
  }
  if (rig.kind === 'skeleton') assignTrunk(roles, rig, find);
  else assignBareTrunk(roles, find);
  const onHead = (list: NamedBone[]): number | undefined => below(rig, list, roles.head)[0]?.node;
  const face = [find('eye', 'left'), find('eye', 'right'), find('jaw')].map((list) =>
    onHead(list.filter(({ penalty }) => penalty < 2)),
  );
  assign(roles, ['leftEye', 'rightEye', 'jaw'], face);
  return roles;
}

/** A word that most joints have, such as Second Life's `m`, tells them from the helpers beside them. */
function readNames(rig: Rig, used: ReadonlySet<number>): NamedBone[] {
  const names = readBoneNames(rig.bones.map((node) => rig.nodes[node].name));
  const all = rig.bones.flatMap((node, i): NamedBone[] => {
    const name = names[i];
    const depth = ancestors(rig, node).length;
    return name ? [{ ...name, node, depth, isUsed: used.has(node) }] : [];
  });
  const parents = new Set(all.flatMap(({ node }) => ancestors(rig, node)));
  const joints = all.filter(({ node }) => parents.has(node));
  const usual = [...new Set(joints.flatMap(({ unknown }) => unknown))].filter(
    (word) => joints.filter(({ unknown }) => unknown.includes(word)).length > 0.7 * joints.length,
  );
  const isLeaf = ({ node }: NamedBone): number => Number(!parents.has(node));
  return all
    .map((name) => ({ ...name, penalty: linksBetween(name.unknown, usual).length }))
    .sort((a, b) => a.penalty - b.penalty || a.depth - b.depth || isLeaf(a) - isLeaf(b));
}

/**
 * Of candidates for a joint, those that carry one of the `next` joints, and then those that are in use.
 * Helpers and volume bones (childless ones that only shape the skin) carry nothing. A test that
 * every candidate fails is skipped.
 */
function carriers(rig: Rig, candidates: NamedBone[][], next: NamedBone[]): NamedBone[][] {
  if (rig.kind !== 'skeleton') return candidates;
  const carries = ({ node }: NamedBone): boolean => below(rig, next, node).length > 0;
  return [carries, ({ isUsed }: NamedBone): boolean => isUsed].reduce(
    (lists, test) => (lists.flat().some(test) ? lists.map((list) => list.filter(test)) : lists),
    candidates,
  );
}

/** Moves a childless bone behind the candidate that it hangs from, as a hand's volume does from the hand. */
function preferCarriers(rig: Rig, candidates: NamedBone[]): NamedBone[] {
  const children = childLists(rig.nodes);
  const isVolume = ({ node }: NamedBone): number => {
    const { parent } = rig.nodes[node];
    const hangsFromCandidate = candidates.some((other) => other.node === parent);
    return Number(children[node].length === 0 && hangsFromCandidate && children[parent].length > 1);
  };
  return candidates.toSorted((a, b) => isVolume(a) - isVolume(b));
}

/** Whether a bone only repeats the word and the number of another, as a volume does. */
function repeatsFootName(a: NamedBone, b: NamedBone | undefined): boolean {
  const isFoot = (name?: NamedBone): boolean => name?.words.includes('foot') ?? false;
  return isFoot(a) && isFoot(b) && a.digits === b?.digits;
}

/** Those of `list` that hang from `top`. A bare list of names has no hierarchy to contradict. */
function below(rig: Rig, list: NamedBone[], top: number | undefined): NamedBone[] {
  if (top === undefined || rig.kind !== 'skeleton') return list.filter(({ node }) => node !== top);
  return list.filter(({ node }) => node !== top && isWithin(rig, node, top));
}

/** The best bone that hangs from `top`, or the best of any: a foot may be free, as an IK goal. */
function next(rig: Rig, list: NamedBone[], top: number | undefined): number | undefined {
  return (below(rig, list, top)[0] ?? list.find(({ node }) => node !== top))?.node;
}

function assignArm(roles: Roles, rig: Rig, find: FindBones, side: Side): void {
  const hands = preferCarriers(rig, find('hand', side));
  const [forearms] = carriers(rig, [find('lowerArm', side)], hands);
  const tops = [find('collar', side), find('shoulder', side), find('upperArm', side)];
  const [collars, shoulders, [arm]] = carriers(rig, tops, forearms);
  // Where no bone is called the arm, names are those of joints, and the shoulder starts the arm.
  const namesJoints = !arm && (tops[0].length > 0 || forearms.length > 0);
  const upper = (namesJoints ? (shoulders[0] ?? tops[2][0]) : arm)?.node;
  const lower = next(rig, forearms, upper);
  const candidates = [...collars, ...(namesJoints ? [] : shoulders), ...tops[0]];
  const collar = candidates[0] ?? (namesJoints ? undefined : tops[1][0]);
  assign(
    roles,
    [`${side}Shoulder`, `${side}UpperArm`, `${side}LowerArm`, `${side}Hand`],
    [collar?.node, upper, lower, next(rig, hands, lower)],
  );
}

function assignLeg(roles: Roles, rig: Rig, find: FindBones, side: Side): void {
  const lowers = [find('lowerLeg', side), find('leg', side)];
  const [shins, legs] = carriers(rig, lowers, find('foot', side));
  const tops = [find('upperLeg', side), shins.length > 0 ? legs : [], find('hips', side)];
  const upper = carriers(rig, tops, [...shins, ...legs]).flat()[0]?.node;
  const lower = next(rig, [...shins, ...legs], upper);
  const feet = preferCarriers(rig, find('foot', side));
  const foot = next(rig, feet, lower);
  const ankle = feet.find(({ node }) => node === foot);
  const balls = below(rig, feet, foot).filter((ball) => !repeatsFootName(ball, ankle));
  const toes = findBall(rig, balls, below(rig, find('toes', side), foot), foot);
  assign(
    roles,
    [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`, `${side}Toes`],
    [upper, lower, foot, toes],
  );
}

/** After an ankle, a bone called the foot is its ball, unless it is nearer the ankle than the toes. */
function findBall(
  rig: Rig,
  [ball]: NamedBone[],
  [toes]: NamedBone[],
  ankle = -1,
): number | undefined {
  if (!ball || !toes || !isWithin(rig, toes.node, ball.node)) return (toes ?? ball)?.node;
  const world = createWorld(rig);
  const [from, at, to] = [ankle, ball.node, toes.node].map((node) => worldPosition(world, node));
  return at.distanceTo(from) > at.distanceTo(to) ? ball.node : toes.node;
}

function assignTrunk(roles: Roles, rig: Rig, find: FindBones): void {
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
  // A head is named in the style of its neck, and a volume on it seldom is.
  const style = (find('neck')[0] ?? spines[0])?.unknown ?? [];
  const deviation = ({ unknown }: NamedBone): number => linksBetween(unknown, style).length;
  const heads = find('head').sort((a, b) => deviation(a) - deviation(b));
  const head = isRigify
    ? spines.findLast((name) => deviation(name) === 0)?.node
    : next(rig, heads, necks[0]);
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

/** For a clip with no hierarchy, and perhaps only a few names: each name is read on its own. */
function assignBareTrunk(roles: Roles, find: FindBones): void {
  const first = (...parts: NamedPart[]): number | undefined =>
    parts.flatMap((p) => find(p))[0]?.node;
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
