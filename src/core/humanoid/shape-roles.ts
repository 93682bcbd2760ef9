import { Vector3 } from 'three';
import { childLists, isWithin, type Rig } from '../rig';
import { FINGERS, type Role, type Roles, SIDES, type Side } from '../roles';
import { createWorld, worldPosition } from '../world';
import { assign, assignSpine, commonAncestor, lineage } from './tree';

/** A skeleton at rest, with the longest way down from each node. */
interface Shape {
  rig: Rig;
  at: Vector3[];
  children: number[][];
  /** The length of that way, in metres. */
  reach: number[];
}

/** Two chains of about one length that leave one node, with the three main joints of each. */
interface Pair {
  fork: number;
  limbs: Limb[];
  start: Vector3;
  span: Vector3;
  length: number;
}

interface Limb {
  before?: number;
  joints: [number, number, number];
  after?: number;
}

/** A hand is the most that a limb's chain holds besides its two long bones. */
const LEAST_SHARE = 0.62;
const MOST_PAIRS = 64;
const MOST_JOINTS = 12;

/**
 * Roles from the rest pose alone: a pair of legs that point away from a trunk, which carries a pair
 * of arms and a head. Empty if the skeleton has no such shape.
 */
export function shapeRoles(rig: Rig): Roles {
  const shape = measureShape(rig);
  const pairs = findPairs(shape);
  for (const legs of pairs) {
    // Pigtails make a pair too, but further from the legs than the arms are.
    const [arms] = pairs
      .filter((pair) => standsOn(shape, pair, legs))
      .sort((a, b) => lineage(rig, a.fork).length - lineage(rig, b.fork).length);
    const roles = arms && assignBody(shape, legs, arms);
    if (roles) return roles;
  }
  return {};
}

function measureShape(rig: Rig): Shape {
  const world = createWorld(rig);
  const at = rig.nodes.map((_, node) => worldPosition(world, node));
  const bones = new Set(rig.bones);
  const children = childLists(rig.nodes).map((list) => {
    const own = list.filter((node) => bones.has(node));
    // An end site is no bone, but it shows where a foot points.
    return own.length > 0 ? own : list.slice(0, 1);
  });
  const reach = rig.nodes.map(() => 0);
  for (const node of rig.order.toReversed()) {
    const via = (child: number): number => at[node].distanceTo(at[child]) + reach[child];
    children[node].sort((a, b) => via(b) - via(a));
    if (children[node].length > 0) reach[node] = via(children[node][0]);
  }
  return { rig, at, children, reach };
}

function chainFrom({ children }: Shape, top: number): number[] {
  const chain = [top];
  for (let node = children[top][0]; node !== undefined; node = children[node][0]) chain.push(node);
  return chain.slice(0, MOST_JOINTS);
}

/** Longest first. */
function findPairs(shape: Shape): Pair[] {
  const { at, children, reach } = shape;
  const twins = children.flatMap((list, fork) => {
    const long = list.filter((node) => chainFrom(shape, node).length >= 3).slice(0, 8);
    return long.flatMap((a, i) =>
      long
        .slice(i + 1)
        .filter((b) => Math.abs(reach[a] - reach[b]) < 0.1 * reach[a])
        .filter((b) => {
          const [toA, toB] = [at[a].distanceTo(at[fork]), at[b].distanceTo(at[fork])];
          return Math.abs(toA - toB) < 0.03 * reach[a];
        })
        .filter((b) => Math.abs(chainFrom(shape, a).length - chainFrom(shape, b).length) < 3)
        .map((b) => ({ fork, tops: [a, b] })),
    );
  });
  twins.sort((a, b) => reach[b.tops[0]] - reach[a.tops[0]]);
  return twins.slice(0, MOST_PAIRS).flatMap(({ fork, tops }) => {
    const [a, b] = tops.map((top) => chainFrom(shape, top));
    const limbs = [findLimb(shape, a, b), findLimb(shape, b, a)];
    const middle = (joint: number): Vector3 =>
      at[limbs[0].joints[joint]].clone().lerp(at[limbs[1].joints[joint]], 0.5);
    const [length, twinLength] = limbs.map(({ joints }) => {
      const [upper, lower, end] = joints.map((node) => at[node]);
      return upper.distanceTo(lower) + lower.distanceTo(end);
    });
    // A spine and the arm that it leads to can be as long as a leg, but do not divide as a leg does.
    if (!(Math.abs(length - twinLength) < 0.1 * length)) return [];
    return { fork, limbs, start: middle(0), span: middle(2).sub(middle(0)), length };
  });
}

/** The joints that best cut a chain into two long bones of one length. Twist bones are passed over. */
function findLimb({ at, children, reach }: Shape, chain: number[], twin: number[]): Limb {
  const wrist = chain.findLastIndex((node, i) => i >= 2 && children[node].length >= 4);
  let best = { cost: Number.POSITIVE_INFINITY, i: 0, j: 1, k: 2 };
  for (let i = 0; i < chain.length; i++) {
    for (let j = i + 1; j < chain.length; j++) {
      for (let k = j + 1; k < chain.length; k++) {
        const upper = at[chain[i]].distanceTo(at[chain[j]]);
        const lower = at[chain[j]].distanceTo(at[chain[k]]);
        const isCentral = i < twin.length && at[chain[i]].distanceTo(at[twin[i]]) < 0.1 * upper;
        const cost =
          (isCentral ? 0.5 : 0) +
          Math.abs(upper - lower) / (upper + lower) +
          0.15 * (k - i - 2) +
          2 * Math.max(0, LEAST_SHARE - (upper + lower) / reach[chain[0]]) +
          (wrist >= 0 && k !== wrist ? 0.5 : 0);
        if (cost < best.cost) best = { cost, i, j, k };
      }
    }
  }
  const { i, j, k } = best;
  return { before: chain[i - 1], joints: [chain[i], chain[j], chain[k]], after: chain[k + 1] };
}

function standsOn({ rig }: Shape, arms: Pair, legs: Pair): boolean {
  const trunk = arms.start.clone().sub(legs.start);
  return (
    arms.fork !== legs.fork &&
    !legs.limbs.some(({ joints }) => isWithin(rig, arms.fork, joints[0])) &&
    !arms.limbs.some(({ joints }) => isWithin(rig, legs.fork, joints[0])) &&
    arms.length > 0.35 * legs.length &&
    trunk.length() > 0.25 * legs.length &&
    legs.span.length() > 0.6 * legs.length &&
    trunk.angleTo(legs.span) > 0.78 * Math.PI
  );
}

function assignBody(shape: Shape, legs: Pair, arms: Pair): Roles | undefined {
  const { rig, at } = shape;
  const up = arms.start.clone().sub(legs.start).normalize();
  const hips = commonAncestor(rig, [legs.fork, arms.fork]);
  const neck = findNeck(shape, arms, up);
  if (hips === undefined || neck.length === 0) return undefined;
  const roles: Roles = { hips };
  const column = lineage(rig, arms.fork);
  assignSpine(roles, column.slice(0, column.indexOf(hips)).reverse());
  assign(roles, neck.length > 1 ? ['neck', 'head'] : ['head'], [neck[0], neck.at(-1)]);
  const left = up.clone().cross(findForward(shape, legs, up));
  const leftFirst = ({ limbs }: Pair): Limb[] =>
    limbs.toSorted((a, b) => left.dot(at[b.joints[0]]) - left.dot(at[a.joints[0]]));
  const bone = (node?: number): number | undefined => rig.bones.find((other) => other === node);
  for (const [s, side] of SIDES.entries()) {
    const [arm, leg] = [leftFirst(arms)[s], leftFirst(legs)[s]];
    assign(
      roles,
      [`${side}Shoulder`, `${side}UpperArm`, `${side}LowerArm`, `${side}Hand`],
      [arm.before, ...arm.joints],
    );
    assign(
      roles,
      [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`, `${side}Toes`],
      [...leg.joints, bone(leg.after)],
    );
    assignFingers(roles, shape, side, arm.joints[2]);
  }
  return roles;
}

/** The bones from the top of the trunk to the head. */
function findNeck(shape: Shape, arms: Pair, up: Vector3): number[] {
  const { rig, at, children } = shape;
  const offCentre = (node: number): number =>
    at[node].clone().sub(arms.start).projectOnPlane(up).length();
  const [first] = children[arms.fork]
    .filter((node) => !arms.limbs.some(({ joints }) => isWithin(rig, joints[0], node)))
    .filter((node) => up.dot(at[node]) >= up.dot(at[arms.fork]))
    .sort((a, b) => offCentre(a) - offCentre(b));
  if (first === undefined) return [];
  const chain = chainFrom(shape, first).filter((node) => rig.bones.includes(node));
  // The head is where eyes and hair branch off; failing that, the bone before the crown.
  const branching = chain.slice(0, 4).findIndex((node) => children[node].length > 1);
  const gap = (i: number): number => at[chain[i]].distanceTo(at[chain[i - 1]]);
  const hasLongNeck = chain.length > 2 && children[chain[2]].length > 0 && gap(2) < 1.3 * gap(1);
  return chain.slice(0, branching > 0 ? branching + 1 : hasLongNeck ? 3 : 2);
}

/** Where the toes point; with no toes, +Z, or -Y on a rig that stands along Z. */
function findForward({ at }: Shape, legs: Pair, up: Vector3): Vector3 {
  const forward = new Vector3();
  for (const { joints, after } of legs.limbs)
    forward.add(at[after ?? joints[2]]).sub(at[joints[2]]);
  if (forward.projectOnPlane(up).length() > 0.05 * legs.length) return forward;
  return Math.abs(up.z) > 0.7 ? new Vector3(0, -1, 0) : new Vector3(0, 0, 1);
}

/** The thumb starts nearest the wrist, and the others follow in order of distance from it. */
function assignFingers(roles: Roles, shape: Shape, side: Side, hand: number): void {
  const { rig, at, children } = shape;
  const digits = children[hand]
    .map((top) => chainFrom(shape, top).filter((node) => rig.bones.includes(node)))
    .filter((chain) => chain.length >= 2);
  if (digits.length < 2 || digits.length > 5) return;
  const nearest = (to: number) => (a: number[], b: number[]) =>
    at[a[0]].distanceTo(at[to]) - at[b[0]].distanceTo(at[to]);
  const [thumb, ...others] = digits.sort(nearest(hand));
  for (const [f, chain] of [thumb, ...others.sort(nearest(thumb[1]))].entries()) {
    assign(
      roles,
      FINGERS[f].map((joint): Role => `${side}${joint}`),
      chain,
    );
  }
}
