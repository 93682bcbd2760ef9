import { TRAVEL_RATE, type Travel, travelAt, withoutSway } from '../blend/sway';
import { moveInWorld } from '../rig/carry';
import { createPose, type Pose } from '../rig/pose';
import { ancestors, chainsTo, type Rig, topmost } from '../rig/rig';
import { createWorld, parentEntry, updateWorld, type World } from '../rig/world';
import type { Evaluator } from '../runtime/evaluator';

/** A segment's horizontal root motion. */
export interface RootTravel {
  /** The fewest nodes whose positions move the whole body. */
  carriers: number[];
  /** Writes the root's offset from rest, without its sway, as (x, 0, z) in world space. */
  travelAt(out: Float64Array, time: number): void;
}

/** A node that stays within this distance of one point counts as still. */
const STILL_METRES = 1e-3;

type TravelSource = Pick<Evaluator, 'rig' | 'keyed' | 'blendAt'> & { durationSeconds: number };

/** The root is the hips, or on other rigs the topmost node that moves. */
export function findRootTravel(motion: TravelSource): RootTravel {
  const { rig, keyed, durationSeconds } = motion;
  const rest = createWorld(rig);
  const placed = rig.order.filter((node) => keyed.position[node]);
  const first = createWorld(rig);
  const moving = new Set<number>();
  follow(motion, placed, (world, step) => {
    if (step === 0) first.matrices.set(world.matrices);
    for (const node of placed) if (isApart(world, first, node)) moving.add(node);
  });
  const displaced = placed.filter((node) => isApart(first, rest, node));
  const root = rig.roles.hips ?? shallowest(rig, moving.size > 0 ? [...moving] : displaced);
  if (root === undefined) return { carriers: [], travelAt: (out) => out.fill(0) };

  const count = stepsOf(durationSeconds) + 1;
  const path: Travel = {
    from: 0,
    to: durationSeconds,
    x: new Float64Array(count),
    z: new Float64Array(count),
  };
  const spot = 16 * root + 12;
  follow(motion, [root], ({ matrices }, step) => {
    path.x[step] = matrices[spot] - rest.matrices[spot];
    path.z[step] = matrices[spot + 2] - rest.matrices[spot + 2];
  });
  const travel = withoutSway(path, rest.matrices[spot + 1]);

  // A still bone above the body must stay still, or an engine would read it as root motion.
  const body = [root, ...moving, ...Object.values(rig.roles)];
  const above = new Set(body.flatMap((node) => ancestors(rig, node)));
  return {
    carriers: topmost(rig, [...body, ...displaced.filter((node) => !above.has(node))]),
    travelAt(out, time) {
      out[0] = travelAt(travel, travel.x, time);
      out[1] = 0;
      out[2] = travelAt(travel, travel.z, time);
    },
  };
}

/** Returns a function that moves `nodes` of a pose horizontally, with their descendants. */
export function createShifter(
  rig: Rig,
  nodes: number[],
): (pose: Pose, x: number, z: number) => void {
  const world = createWorld(rig);
  const chain = chainsTo(rig, nodes);
  return (pose, x, z) => {
    updateWorld(world, rig, pose, chain);
    for (const node of nodes) {
      moveInWorld(pose.positions, 3 * node, world.matrices, 16 * parentEntry(rig, node), x, 0, z);
    }
  };
}

function stepsOf(durationSeconds: number): number {
  return Math.max(1, Math.ceil(durationSeconds * TRAVEL_RATE));
}

function follow(
  { rig, blendAt, durationSeconds }: TravelSource,
  nodes: number[],
  visit: (world: World, step: number) => void,
): void {
  const pose = createPose(rig);
  const world = createWorld(rig);
  const chain = chainsTo(rig, nodes);
  const steps = stepsOf(durationSeconds);
  for (let step = 0; step <= steps; step++) {
    blendAt(pose, (durationSeconds * step) / steps);
    updateWorld(world, rig, pose, chain);
    visit(world, step);
  }
}

function isApart({ matrices: a }: World, { matrices: b }: World, node: number): boolean {
  const o = 16 * node + 12;
  return Math.abs(a[o] - b[o]) > STILL_METRES || Math.abs(a[o + 2] - b[o + 2]) > STILL_METRES;
}

function shallowest(rig: Rig, nodes: number[]): number | undefined {
  const depth = (node: number): number => ancestors(rig, node).length;
  return nodes.toSorted((a, b) => depth(a) - depth(b) || a - b).at(0);
}
