import type { Vector3 } from 'three';
import { isWithin } from '../../rig/rig';
import { type BoneTree, chainFrom, type LimbPair, MOST_JOINTS } from './shape';

/** The bones from the top of the trunk to the head. */
export function findNeck(shape: BoneTree, legs: LimbPair, arms: LimbPair, up: Vector3): number[] {
  const { rig, at, children } = shape;
  const offCentre = (node: number): number =>
    at[node].clone().sub(arms.start).projectOnPlane(up).length();
  const isLeaf = (node: number): boolean => children[node].length === 0;
  const [first] = children[arms.fork]
    .filter((node) => !arms.limbs.some(({ joints }) => isWithin(rig, joints[0], node)))
    .filter((node) => up.dot(at[node]) >= up.dot(at[arms.fork]))
    .sort((a, b) => Number(isLeaf(a)) - Number(isLeaf(b)) || offCentre(a) - offCentre(b));
  if (first === undefined) return [];
  const chain = midlineChain(shape, first, arms).filter((node) => shape.bones.has(node));
  // Biped hangs the collarbones from the neck, which starts above them.
  const collar = Math.max(...arms.limbs.map((arm) => up.dot(at[arm.before ?? arm.joints[0]])));
  const hasOwnNeck = chain.length > 2 && children[first].length === 1;
  if (!hasOwnNeck && up.dot(at[arms.fork]) > collar + 0.05 * arms.length) chain.unshift(arms.fork);
  const gap = (i: number): number => at[chain[i]].distanceTo(at[chain[i - 1]]);
  // Where the toes end in a bone that only marks their tip, so does the head.
  const marksTips = children[legs.limbs[0].after ?? -1]?.some((node) => shape.bones.has(node));
  // Where the neck and every limb carry a volume, so does the head.
  const hasVolumes = [
    chain[0],
    ...[...arms.limbs, ...legs.limbs].map(({ joints }) => joints[0]),
  ].every((joint) => children[joint].some((node) => isLeaf(node) && node !== chain[1]));
  const goesOn = (i: number): boolean =>
    i < chain.length &&
    gap(i) < 1.3 * gap(1) &&
    up.dot(at[chain[i]]) - up.dot(at[chain[i - 1]]) > 0.5 * gap(i) &&
    (children[chain[i]].length > 0 || !(marksTips || hasVolumes));
  // The head is where eyes and hair branch off; failing that, the bone before the crown.
  // Leaves beside a neck that goes on are only volumes, unless two are a pair as eyes are.
  const isNeck = (i: number): boolean => {
    const beside = children[chain[i]].filter((node) => node !== chain[i + 1]);
    const isBare = beside.every(isLeaf) && !hasPair(shape, chain[i], beside, up);
    return isBare && goesOn(i + 1) && !isLeaf(chain[i + 1]);
  };
  const branching = chain
    .slice(0, 4)
    .findIndex((node, i) => i > 0 && children[node].length > 1 && !isNeck(i));
  const length = !goesOn(2) ? 2 : goesOn(3) && children[chain[3]].length > 0 ? 4 : 3;
  return chain.slice(0, branching > 0 ? branching + 1 : length);
}

/** A chain that would leave the middle of the body for a leaf stays there instead, or stops. */
function midlineChain(shape: BoneTree, top: number, { limbs, length }: LimbPair): number[] {
  const { at, children } = shape;
  const [left, right] = limbs.map(({ joints }) => at[joints[0]]);
  const isMidway = (node: number): boolean =>
    Math.abs(at[node].distanceTo(left) - at[node].distanceTo(right)) < 0.002 * length;
  const chain = chainFrom(shape, top);
  const [parent, last] = chain.slice(-2);
  if (last === undefined || isMidway(last) || !isMidway(parent)) return chain;
  const other = children[parent].find(isMidway);
  if (other !== undefined) return [...chain.slice(0, -1), ...chainFrom(shape, other)];
  return chain.length > 2 ? chain.slice(0, -1) : chain;
}

/** Whether two of `nodes` lie apart at one height, and as far from their `parent` as each other. */
function hasPair({ at }: BoneTree, parent: number, nodes: number[], up: Vector3): boolean {
  const offsets = nodes.slice(0, MOST_JOINTS).map((node) => at[node].clone().sub(at[parent]));
  return offsets.some((a) =>
    offsets.some((b) => {
      const slack = 0.05 * a.distanceTo(b);
      return Math.abs(up.dot(a) - up.dot(b)) < slack && Math.abs(a.length() - b.length()) < slack;
    }),
  );
}
