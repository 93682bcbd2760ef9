import { Vector3 } from 'three';
import { DEGREE, quantile } from '../../rig/math';
import { childLists, type Rig } from '../../rig/rig';
import { FINGERS, type Role, type Roles, type Side } from '../../rig/roles';
import { type World, worldPosition } from '../../rig/world';
import { type BoneName, FINGER_PARTS, fingerNumber, isHelperName } from './names';
import { FORWARD } from './orient';
import { assign } from './tree';

/** Fingers, as the chains of bones that fan out from a wrist. Names identify them, or else positions. */

/** A skeleton in one pose, with what its names say. */
export interface NamedRig {
  rig: Rig;
  world: World;
  /** The bones that may take a role. */
  bones: ReadonlySet<number>;
  names: ReadonlyMap<number, BoneName>;
}

interface Finger {
  /** From the palm to the tip, helpers included. */
  nodes: number[];
  /** Its place in `FINGERS`, if its name gives it. */
  slot?: number;
  /** As in `Finger2`. Schemes differ in where they start to count. */
  number?: number;
  penalty: number;
  /** From the wrist to its first and last nodes. */
  base: Vector3;
  tip: Vector3;
  /** From the wrist to the middle of its first bone, which stays in its row when the finger curls. */
  root: Vector3;
  length: number;
}

export function assignFingers(roles: Roles, skeleton: NamedRig, side: Side): void {
  const wrist = roles[`${side}Hand`] ?? roles[`${side}LowerArm`];
  if (wrist === undefined) return;
  const chains = chainsFrom(skeleton, wrist).map((nodes) => describe(skeleton, wrist, nodes));
  for (const [slot, chain] of identify(likelyFingers(chains))) {
    const wanted = FINGERS[slot].map((joint): Role => `${side}${joint}`);
    assign(roles, wanted, jointsOf(skeleton, wrist, chain, slot));
  }
}

function isFingerName(name: BoneName | undefined): name is BoneName {
  return name !== undefined && (name.part === 'finger' || FINGER_PARTS.includes(name.part));
}

/** A bone that several fingers hang from, such as a cup or a carpus, is part of none. */
function chainsFrom({ rig, bones, names }: NamedRig, wrist: number): number[][] {
  const children = childLists(rig.nodes);
  const below = (node: number): number[] =>
    children[node].flatMap((child) => (bones.has(child) ? [child] : below(child)));
  const helpers = new Set([...bones].filter((node) => isHelperName(rig.nodes[node].name)));
  const counts = (chain: number[]): boolean =>
    chain.filter((node) => !helpers.has(node)).length > 1 ||
    chain.some((node) => isFingerName(names.get(node)));
  const from = (node: number): number[][] => {
    const chains = below(node).flatMap(from);
    const real = chains.filter(counts);
    if (real.length > 1) return real;
    return [[node, ...(real[0] ?? chains.toSorted((a, b) => b.length - a.length)[0] ?? [])]];
  };
  return below(wrist).flatMap(from).filter(counts);
}

function describe({ world, names }: NamedRig, wrist: number, nodes: number[]): Finger {
  const fingers = nodes.map((node) => names.get(node)).filter(isFingerName);
  const named = fingers.find(({ part }) => part !== 'finger');
  const places = [wrist, ...nodes].map((node) => worldPosition(world, node));
  return {
    nodes,
    slot: named && FINGER_PARTS.indexOf(named.part),
    number: fingers[0] && fingerNumber(fingers[0]),
    penalty: (named ?? fingers[0])?.penalty ?? Number.POSITIVE_INFINITY,
    base: places[1].clone().sub(places[0]),
    tip: places[nodes.length].clone().sub(places[0]),
    root: places[1]
      .clone()
      .lerp(places[2] ?? places[1], 0.5)
      .sub(places[0]),
    length: places.slice(1).reduce((sum, place, i) => sum + place.distanceTo(places[i]), 0),
  };
}

/** At most five, without copies of a named finger, sleeves or props. */
function likelyFingers(chains: Finger[]): Finger[] {
  const ranked = chains.toSorted(
    (a, b) => a.penalty - b.penalty || b.nodes.length - a.nodes.length,
  );
  const distinct = ranked.filter(
    ({ slot }, i) => slot === undefined || ranked.findIndex((other) => other.slot === slot) === i,
  );
  const named = distinct.filter(({ penalty }) => Number.isFinite(penalty));
  if (named.length === 0 && (distinct.length < 2 || distinct.length > 8)) return [];
  const typical = named.length > 0 ? named : distinct;
  const lengths = typical.map((chain) => chain.length);
  const length = quantile(lengths, 0.75);
  const along = typical.reduce((sum, { tip }) => sum.add(tip.clone().normalize()), new Vector3());
  const deviation = (chain: Finger): number =>
    named.includes(chain)
      ? 0
      : Math.max(
          Math.abs(Math.log2(chain.length / length)) / 1.3,
          chain.tip.angleTo(along) / (80 * DEGREE),
        );
  return distinct
    .filter((chain) => deviation(chain) < 1)
    .sort((a, b) => deviation(a) - deviation(b))
    .slice(0, 5);
}

/** Each chain with its place in `FINGERS`. One for which no place is free is left out. */
function identify(chains: Finger[]): [slot: number, chain: Finger][] {
  if (chains.every(({ slot }) => slot !== undefined)) return chains.map((c) => [c.slot ?? 0, c]);
  const thumb = findThumb(chains);
  const others = chains.filter((chain) => chain !== thumb);
  const numbers = new Set(others.map(({ number }) => number));
  const isNumbered = numbers.size === others.length && !numbers.has(undefined);
  const first = thumb ?? others.find(({ slot }) => slot === 1);
  const across = rowAxis(others, first);
  const fromThumb = ({ number = 0 }: Finger): number => Math.abs(number - (thumb?.number ?? 0));
  const rank = (chain: Finger): number => (isNumbered ? fromThumb(chain) : chain.root.dot(across));
  others.sort((a, b) => rank(a) - rank(b));
  // Beside a thumb that has no number, the count may start from the little finger.
  const [nearest, furthest] = [others[0], others[others.length - 1]];
  if (isNumbered && thumb && thumb.number === undefined && isNearer(furthest, nearest, thumb))
    others.reverse();

  const found: [number, Finger][] = thumb ? [[0, thumb]] : [];
  // Four in a row are unambiguous, and `third` is the ring finger to some and the middle to others.
  if (others.length === 4) return [...found, ...others.map((c, i): [number, Finger] => [i + 1, c])];
  const taken = new Set(others.map(({ slot }) => slot));
  let last = 0;
  for (const [i, chain] of others.entries()) {
    const counted = isNumbered && thumb?.number !== undefined ? fromThumb(chain) : undefined;
    // A cartoon hand lacks its ring finger.
    const slot = chain.slot ?? counted ?? (i === 2 && !isNumbered ? 4 : last + 1);
    if (slot < 1 || slot > 4 || (chain.slot === undefined && taken.has(slot))) continue;
    found.push([slot, chain]);
    last = slot;
  }
  return found;
}

/** Whether `a` lies clearly nearer to the thumb than `b` does. */
function isNearer(a: Finger, b: Finger, { root }: Finger): boolean {
  return a.root.distanceTo(root) < 0.9 * b.root.distanceTo(root);
}

/** The thumb points away from the others, and is the shortest way from the wrist. */
function findThumb(chains: Finger[]): Finger | undefined {
  const named = chains.find(({ slot }) => slot === 0);
  if (named || chains.length < 2) return named ?? chains.find(({ number }) => number === 0);
  const separation = (chain: Finger): number => {
    const others = chains.filter((other) => other !== chain);
    const along = others.reduce((sum, { base }) => sum.add(base), new Vector3());
    const mean = others.reduce((sum, { length }) => sum + length, 0) / others.length;
    return chain.base.angleTo(along) / 2 + 2 * (1 - chain.length / mean) || 0;
  };
  const unnamed = chains.filter(({ slot }) => slot === undefined);
  const numbers = unnamed.map(({ number }) => number ?? Number.NaN);
  const lowest = unnamed.find(({ number }) => number === Math.min(...numbers));
  if (lowest && new Set(numbers).size === chains.length) {
    // Some count from the little finger, and the last is then plainly the thumb.
    const highest = unnamed[numbers.indexOf(Math.max(...numbers))];
    if (separation(highest) > Math.max(0.4, separation(lowest) + 0.25)) return highest;
    return lowest.number === 0 || chains.length === 5 || separation(lowest) > 0.4
      ? lowest
      : undefined;
  }
  const [thumb] = unnamed.sort((a, b) => separation(b) - separation(a));
  return chains.length === 5 || separation(thumb) > 0.4 ? thumb : undefined;
}

/** The way along the row of knuckles, away from `first`; with no such finger, from the front. */
function rowAxis(row: Finger[], first: Finger | undefined): Vector3 {
  const spans = row.flatMap((a) => row.map((b) => a.root.clone().sub(b.root)));
  const along = row.reduce((sum, { root }) => sum.add(root), new Vector3());
  for (const span of spans) span.projectOnPlane(along);
  const [axis = new Vector3()] = spans.sort((a, b) => b.lengthSq() - a.lengthSq());
  const towards = first?.root ?? FORWARD;
  return axis.dot(towards) > 0 ? axis.negate() : axis;
}

/** A finger's joints from the knuckle outwards, without a bone in the palm or a marker at the tip. */
function jointsOf(skeleton: NamedRig, wrist: number, { nodes }: Finger, slot: number): number[] {
  const { rig, world, names } = skeleton;
  const isNamed = (node: number): boolean => {
    const name = names.get(node);
    return isFingerName(name) && (name.part !== 'finger' || !name.words.includes('base'));
  };
  const start = nodes.findIndex(isNamed);
  const chain = nodes.slice(Math.max(0, start));
  const joints = chain.filter((node) => isNamed(node) || !isHelperName(rig.nodes[node].name));
  if (slot === 0) return joints;

  const [a, b] = chain.map((node) => names.get(node));
  const [toFirst, first, second] = chain
    .slice(0, 3)
    .map((node, i) =>
      worldPosition(world, node).distanceTo(worldPosition(world, chain[i - 1] ?? wrist)),
    );
  // A bone in the palm is numbered 0, shares its number with the knuckle, or is long and starts early.
  const isNumberedSo =
    a?.part !== 'finger' && a?.digits && (Number(a.digits) === 0 || a.digits === b?.digits);
  const isShapedSo = first > Math.max((start < 0 ? 0.8 : 0.95) * toFirst, 1.2 * second);
  const startsInPalm =
    a?.words.includes('metacarpal') || (joints.length > 3 && (isNumberedSo || isShapedSo));
  return joints.slice(startsInPalm && joints[0] === chain[0] ? 1 : 0);
}
