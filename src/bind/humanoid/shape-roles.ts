import { Vector3 } from 'three';
import { chainsTo, isWithin, type Rig } from '../../rig/rig';
import { type Roles, SIDES } from '../../rig/roles';
import type { World } from '../../rig/world';
import { assignCollarbone } from './collarbone';
import { assignFingers } from './fingers';
import {
  type BoneTree,
  chainFrom,
  type LimbChain,
  type LimbPair,
  MOST_JOINTS,
  measureShape,
} from './shape';
import { findNeck } from './shape-neck';
import { assign, assignSpine, commonAncestor, lineage } from './tree';

/** The two long bones are at least this share of a limb's chain. The rest is a hand or a foot. */
const LEAST_SHARE = 0.62;
const MOST_PAIRS = 64;

/**
 * Roles from one pose alone: a pair of legs that point away from a trunk, which carries a pair
 * of arms and a head. Empty if the skeleton has no such shape. Limbs that carry `used` nodes come first.
 */
export function shapeRoles(rig: Rig, world: World, used: Iterable<number> = []): Roles {
  const carrying = new Set(chainsTo(rig, used));
  const shape = measureShape(rig, world, carrying);
  const unused = ({ limbs }: LimbPair): number =>
    limbs.filter(({ joints }) => !carrying.has(joints[0])).length;
  const pairs = findPairs(shape).sort((a, b) => unused(a) - unused(b));
  for (const legs of pairs) {
    // Pigtails make a pair too, but further from the legs than the arms are.
    const [arms] = pairs
      .filter((pair) => standsOn(shape, pair, legs))
      .sort(
        (a, b) =>
          unused(a) - unused(b) || lineage(rig, a.fork).length - lineage(rig, b.fork).length,
      );
    const roles = arms && assignBody(shape, legs, arms);
    if (roles) return roles;
  }
  return {};
}

/** Longest first. */
function findPairs(shape: BoneTree): LimbPair[] {
  const { at, children, reach } = shape;
  const siblings = children.flatMap((list, fork) => {
    const long = list.filter((node) => chainFrom(shape, node).length >= 3).slice(0, 8);
    return long.flatMap((a, i) =>
      long
        .slice(i + 1)
        .filter((b) => Math.abs(reach[a] - reach[b]) < 0.25 * reach[a])
        .filter((b) => {
          const [toA, toB] = [at[a].distanceTo(at[fork]), at[b].distanceTo(at[fork])];
          return Math.abs(toA - toB) < 0.03 * reach[a];
        })
        .filter((b) => Math.abs(chainFrom(shape, a).length - chainFrom(shape, b).length) < 3)
        .map((b) => ({ fork, tops: [a, b] })),
    );
  });
  siblings.sort((a, b) => reach[b.tops[0]] - reach[a.tops[0]]);
  return siblings.slice(0, MOST_PAIRS).flatMap(({ fork, tops }) => {
    const [a, b] = tops.map((top) => chainFrom(shape, top));
    const limbs = withMatchingEnds(shape, [findLimb(shape, a, b), findLimb(shape, b, a)]);
    const middle = (joint: number): Vector3 =>
      at[limbs[0].joints[joint]].clone().lerp(at[limbs[1].joints[joint]], 0.5);
    const [length, otherLength] = limbs.map(({ joints }) => {
      const [upper, lower, end] = joints.map((node) => at[node]);
      return upper.distanceTo(lower) + lower.distanceTo(end);
    });
    // A spine and the arm that it leads to can be as long as a leg, but do not divide as a leg does.
    if (!(Math.abs(length - otherLength) < 0.1 * length)) return [];
    return { fork, limbs, start: middle(0), span: middle(2).sub(middle(0)), length };
  });
}

/** The joints that best cut a chain into two long bones of one length. Twist bones are passed over. */
function findLimb(
  { bones, at, children, reach }: BoneTree,
  chain: number[],
  opposite: number[],
): LimbChain {
  const fingers = (node: number): number[] => children[node].filter((child) => reach[child] > 0);
  const wrist = chain.findLastIndex((node, i) => i >= 2 && fingers(node).length >= 4);
  let best = { cost: Number.POSITIVE_INFINITY, i: 0, j: 1, k: 2 };
  for (let i = 0; i < chain.length; i++) {
    for (let j = i + 1; j < chain.length; j++) {
      for (let k = j + 1; k < chain.length; k++) {
        const upper = at[chain[i]].distanceTo(at[chain[j]]);
        const lower = at[chain[j]].distanceTo(at[chain[k]]);
        const isCentral =
          i < opposite.length && at[chain[i]].distanceTo(at[opposite[i]]) < 0.1 * upper;
        const cost =
          (isCentral ? 0.5 : 0) +
          (bones.has(chain[k]) ? 0 : 0.3) +
          Math.abs(upper - lower) / (upper + lower) +
          0.15 * (k - i - 2) +
          2 * Math.max(0, LEAST_SHARE - (upper + lower) / reach[chain[0]]) +
          (wrist >= 0 && at[chain[k]].distanceTo(at[chain[wrist]]) > 0.05 * lower ? 0.5 : 0);
        if (cost < best.cost) best = { cost, i, j, k };
      }
    }
  }
  const { i, j, k } = best;
  // A helper that sits on the shoulder joint is no collarbone.
  const isApart = (node: number): boolean =>
    at[node].distanceTo(at[chain[i]]) > 0.01 * reach[chain[i]];
  const before = chain.slice(0, i).findLast(isApart);
  // A double knee starts at the first of its two joints.
  const kneecap = at[chain[j - 1]].distanceTo(at[chain[j]]) / at[chain[i]].distanceTo(at[chain[j]]);
  const middle = chain[kneecap > 0.01 && kneecap < 0.2 ? j - 1 : j];
  return { before, joints: [chain[i], middle, chain[k]], after: chain[k + 1] };
}

/** Where opposite limbs end differently, one may end in a volume bone, beside a bone that matches. */
function withMatchingEnds({ rig, at, children }: BoneTree, limbs: LimbChain[]): LimbChain[] {
  const length = (side: number, end: number): number =>
    at[limbs[side].joints[1]].distanceTo(at[end]);
  const isLike = ([a, b]: number[]): boolean =>
    Math.abs(length(0, a) - length(1, b)) < 0.002 * length(0, a);
  const ends = limbs.map(({ joints }) => joints[2]);
  if (isLike(ends)) return limbs;
  const [a, b] = ends.map((end, side) =>
    children[rig.nodes[end].parent]
      .slice(0, MOST_JOINTS)
      .filter(
        (node) =>
          node === end ||
          (children[end].length === 0 && length(side, node) > 0.7 * length(side, end)),
      ),
  );
  const like = a.flatMap((one) => b.map((other) => [one, other])).find(isLike) ?? ends;
  return limbs.map((limb, side) => {
    const end = like[side];
    const [upper, lower] = limb.joints;
    return end === ends[side]
      ? limb
      : { ...limb, joints: [upper, lower, end], after: children[end][0] };
  });
}

function standsOn({ rig }: BoneTree, arms: LimbPair, legs: LimbPair): boolean {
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

function assignBody(shape: BoneTree, legs: LimbPair, arms: LimbPair): Roles | undefined {
  const { rig, at } = shape;
  const up = arms.start.clone().sub(legs.start).normalize();
  const fork = commonAncestor(rig, [legs.fork, arms.fork]);
  if (fork === undefined) return undefined;
  const column = lineage(rig, arms.fork).filter((node) => !isWithin(rig, fork, node));
  const neck = findNeck(shape, legs, arms, up);
  if (neck.length === 0) return undefined;
  const roles: Roles = { hips: findHips(shape, legs) };
  const spine = column.filter((node) => shape.bones.has(node) && !neck.includes(node));
  assignSpine(roles, spine.reverse());
  assign(roles, neck.length > 1 ? ['neck', 'head'] : ['head'], [neck[0], neck.at(-1)]);
  const left = up.clone().cross(findForward(shape, legs, up));
  const leftFirst = ({ limbs }: LimbPair): LimbChain[] =>
    limbs.toSorted((a, b) => left.dot(at[b.joints[0]]) - left.dot(at[a.joints[0]]));
  const bone = (node = -1): number | undefined => (shape.bones.has(node) ? node : undefined);
  for (const [s, side] of SIDES.entries()) {
    const [arm, leg] = [leftFirst(arms)[s], leftFirst(legs)[s]];
    const [thigh, shin, ankle] = leg.joints;
    assign(roles, [`${side}UpperArm`, `${side}LowerArm`, `${side}Hand`], arm.joints.map(bone));
    assign(
      roles,
      [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`, `${side}Toes`],
      [thigh, shin, bone(ankle) ?? findFreeFoot(shape, legs, leg), bone(leg.after)],
    );
    if (`${side}Hand` in roles) assignFingers(roles, shape, side);
  }
  for (const side of SIDES) assignCollarbone(roles, shape, side);
  return roles;
}

/** Where the legs fork, unless they hang from the spine as Biped's do, above a bone between them. */
function findHips({ rig, bones, at }: BoneTree, { fork, start, length }: LimbPair): number {
  const isBetween = (node: number): boolean =>
    bones.has(node) && at[node].distanceTo(start) < 0.02 * length;
  return isBetween(fork) ? fork : (lineage(rig, fork).findLast(isBetween) ?? fork);
}

/** A foot that is its own IK goal hangs from the root, about a thigh's length below its knee. */
function findFreeFoot(
  { rig, at }: BoneTree,
  legs: LimbPair,
  { joints }: LimbChain,
): number | undefined {
  const [hip, knee] = joints.map((node) => at[node]);
  const thigh = hip.distanceTo(knee);
  const ankle = legs.span.clone().setLength(thigh).add(knee);
  const miss = (node: number): number => at[node].distanceTo(ankle);
  return rig.bones
    .filter((node) => !isWithin(rig, node, legs.fork) && !isWithin(rig, legs.fork, node))
    .filter((node) => miss(node) < thigh)
    .sort((a, b) => miss(a) - miss(b))[0];
}

/** Where the toes point; with no toes, +Z, or -Y on a rig that stands along Z. */
function findForward({ at }: BoneTree, legs: LimbPair, up: Vector3): Vector3 {
  const [a, b] = legs.limbs.map(({ joints, after }) =>
    at[after ?? joints[2]].clone().sub(at[joints[2]]).projectOnPlane(up),
  );
  const forward = a.clone().add(b);
  const isPair = Math.abs(a.length() - b.length()) < 0.3 * a.length();
  if (isPair && forward.length() > 0.05 * legs.length) return forward;
  return Math.abs(up.z) > 0.7 ? new Vector3(0, -1, 0) : new Vector3(0, 0, 1);
}
