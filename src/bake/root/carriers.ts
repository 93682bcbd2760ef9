import { DEGREE } from '../../rig/math';
import { ancestors, type Rig, topmost } from '../../rig/rig';
import { createWorld, type World, worldPosition, worldRotation } from '../../rig/world';
import { follow, type Motion } from './trace';

/** The nodes by which a motion is moved and turned as a whole. */
export interface Carriers {
  /** The hips, or on other rigs the topmost node that moves. Absent if none does. */
  hips?: number;
  /** The fewest nodes that carry the whole body. */
  nodes: number[];
  /** Their ancestors that stand still, but away from rest, where an earlier strip left them. */
  stranded: number[];
}

/** A node that stays within these counts as still. */
const STILL_METRES = 1e-3;
const STILL_RADIANS = 0.1 * DEGREE;

/** A root bone rests below this share of the skeleton's height. */
const FLOOR_SHARE = 0.1;

export function findCarriers(motion: Motion): Carriers {
  const { rig, keyed } = motion;
  const placed = rig.order.filter((node) => keyed.position[node]);
  const candidates = rig.roles.hips === undefined ? placed : [rig.roles.hips];
  const outer = [...new Set(candidates.flatMap((node) => ancestors(rig, node)))];
  const [rest, first] = [createWorld(rig), createWorld(rig)];
  const [moving, turning] = [new Set<number>(), new Set<number>()];
  follow(motion, [...placed, ...outer], (world, step) => {
    if (step === 0) {
      first.matrices.set(world.matrices);
      first.rotations.set(world.rotations);
    }
    for (const node of placed) if (isApart(world, first, node)) moving.add(node);
    for (const node of outer) if (isTurned(world, first, node)) turning.add(node);
  });
  const displaced = placed.filter((node) => isApart(first, rest, node));
  const hips = rig.roles.hips ?? shallowest(rig, moving.size > 0 ? [...moving] : displaced);
  if (hips === undefined) return { nodes: [], stranded: [] };

  // A still bone above the body must stay still, or an engine would read it as root motion.
  const steering = ancestors(rig, hips).filter((node) => turning.has(node));
  const body = [hips, ...steering, ...moving, ...humanoidTops(rig)];
  const above = new Set(body.flatMap((node) => ancestors(rig, node)));
  const nodes = topmost(rig, [...body, ...displaced.filter((node) => !above.has(node))]);
  const stranded = [...new Set(nodes.flatMap((node) => ancestors(rig, node)))].filter(
    (node) => displaced.includes(node) || isTurned(first, rest, node),
  );
  return { hips, nodes, stranded };
}

/** Returns a test of whether a node rests on the floor, as a root bone does. */
export function restsOnFloor(rig: Rig): (node: number) => boolean {
  const rest = createWorld(rig);
  const height = Math.max(...rig.bones.map((bone) => worldPosition(rest, bone).y));
  return (node) => Math.abs(worldPosition(rest, node).y) <= FLOOR_SHARE * height;
}

/** A humanoid in parts, such as MMD's upper and lower body, goes by the bone that joins them. */
function humanoidTops(rig: Rig): number[] {
  const tops = topmost(rig, Object.values(rig.roles));
  if (tops.length < 2) return tops;
  const isOnFloor = restsOnFloor(rig);
  return tops.map((top) => ancestors(rig, top).findLast((node) => !isOnFloor(node)) ?? top);
}

function isApart({ matrices: a }: World, { matrices: b }: World, node: number): boolean {
  const o = 16 * node + 12;
  return Math.abs(a[o] - b[o]) > STILL_METRES || Math.abs(a[o + 2] - b[o + 2]) > STILL_METRES;
}

function isTurned(a: World, b: World, node: number): boolean {
  const [p, q] = [a, b].map((world) => worldRotation(world, node).normalize());
  return p.angleTo(q) > STILL_RADIANS;
}

function shallowest(rig: Rig, nodes: number[]): number | undefined {
  const depth = (node: number): number => ancestors(rig, node).length;
  return nodes.toSorted((a, b) => depth(a) - depth(b) || a - b).at(0);
}
