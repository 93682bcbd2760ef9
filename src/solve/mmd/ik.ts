import { invertQuat, multiplyQuat, normalizeQuat, rotateVec3 } from '../../rig/math';
import type { Ik } from '../../rig/mmd/types';
import type { Pose } from '../../rig/pose';
import { chainsTo, isWithin, type Rig } from '../../rig/rig';
import { type Frames, updateFrames } from './frames';
import { applyLimits, type Limits, prepareLimits } from './ik-limits';

/** One IK goal and its chain, made ready for the solver. */
export interface Chain {
  goal: number;
  effector: number;
  iterations: number;
  links: Link[];
  /** Every node whose place matters, parents first. */
  nodes: Int32Array;
}

interface Link {
  node: number;
  limits: Limits | undefined;
  stepRadians: number;
  /** The nodes of the chain that move with it, itself first. */
  carried: Int32Array;
}

/** MMD ignores a higher count. */
const MOST_ITERATIONS = 256;
const REACHED_UNITS = 1e-4;
const STUCK_UNITS = 1e-9;
/** Directions closer than this give no axis to turn about. */
const PARALLEL_SINE = 1e-4;
const NUDGE_RADIANS = 0.02;
/** A goal that is short of the foot by less than this share of the shin is not worth a nudge. */
const NUDGE_SHORTFALL = 0.002;

export function createChain(rig: Rig, goal: number, ik: Ik): Chain {
  const limb = Int32Array.from(chainsTo(rig, [ik.effector, ...ik.links.map(({ node }) => node)]));
  const links = ik.links.map(
    ({ node, limits }, i): Link => ({
      node,
      limits: limits && prepareLimits(limits),
      stepRadians: ik.stepRadians * (i + 1),
      carried: limb.filter((below) => isWithin(rig, below, node)),
    }),
  );
  return {
    goal,
    effector: ik.effector,
    iterations: Math.min(ik.iterations, MOST_ITERATIONS),
    links: links.filter(({ limits }) => !limits?.locked),
    nodes: Int32Array.from(chainsTo(rig, [...limb, goal])),
  };
}

const target = new Float64Array(3);
const turn = new Float64Array(4);
const inverse = new Float64Array(4);

/**
 * Turns the links in `pose` towards the goal by cyclic coordinate descent, step for step as MMD
 * does, because dances are tuned to where its knees end up. Allocates nothing.
 */
export function solveChain(pose: Pose, chain: Chain, frames: Frames): void {
  const { goal, effector, iterations, links } = chain;
  const { positions } = frames;
  updateFrames(frames, pose, chain.nodes);
  for (let k = 0; k < 3; k++) target[k] = positions[3 * goal + k];
  let before = Number.POSITIVE_INFINITY;
  for (let iteration = 0; iteration < iterations; iteration++) {
    const x = positions[3 * effector] - target[0];
    const y = positions[3 * effector + 1] - target[1];
    const z = positions[3 * effector + 2] - target[2];
    const miss = Math.sqrt(x * x + y * y + z * z);
    if (miss < REACHED_UNITS) break;
    // A goal out of reach leaves the chain stuck, and only the later steps' rules can move it again.
    if (Math.abs(miss - before) < STUCK_UNITS) {
      if (iteration > iterations >> 1) break;
      iteration = iterations >> 1;
    }
    before = miss;
    const isEarly = iteration < iterations >> 1;
    for (let i = 0; i < links.length; i++) {
      const link = links[i];
      if (!findTurn(link, effector, frames, isEarly, iteration === 0)) continue;
      multiplyQuat(pose.rotations, 4 * link.node, turn, 0, pose.rotations, 4 * link.node);
      if (link.limits) applyLimits(pose.rotations, 4 * link.node, link.limits, isEarly);
      updateFrames(frames, pose, link.carried);
    }
  }
  for (let i = 0; i < links.length; i++) normalizeQuat(pose.rotations, 4 * links[i].node);
}

/** Puts in `turn` the step, in its parent's space, that `link` takes. False if it takes none. */
function findTurn(
  { node, limits, stepRadians }: Link,
  effector: number,
  { parents, positions, rotations }: Frames,
  isEarly: boolean,
  isFirst: boolean,
): boolean {
  const ex = positions[3 * effector] - positions[3 * node];
  const ey = positions[3 * effector + 1] - positions[3 * node + 1];
  const ez = positions[3 * effector + 2] - positions[3 * node + 2];
  const gx = target[0] - positions[3 * node];
  const gy = target[1] - positions[3 * node + 1];
  const gz = target[2] - positions[3 * node + 2];
  turn[0] = ey * gz - ez * gy;
  turn[1] = ez * gx - ex * gz;
  turn[2] = ex * gy - ey * gx;
  const cross = Math.sqrt(turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2]);
  const dot = ex * gx + ey * gy + ez * gz;
  const hinge = limits ? limits.hinge : -1;
  if (cross <= PARALLEL_SINE * Math.abs(dot)) {
    // A dead straight leg has no side to fold to, so a goal short of the foot gives it one.
    const isShort = dot < (1 - NUDGE_SHORTFALL) * (ex * ex + ey * ey + ez * ez);
    if (!isFirst || !limits || hinge < 0 || !isShort) return false;
    setHingeTurn(hinge, limits.min[hinge] + limits.max[hinge] < 0 ? -NUDGE_RADIANS : NUDGE_RADIANS);
    return true;
  }
  const radians = Math.min(Math.atan2(cross, dot), stepRadians);
  invertQuat(inverse, 0, rotations, 4 * parents[node]);
  rotateVec3(turn, 0, inverse, 0, turn, 0);
  if (hinge >= 0 && isEarly) {
    setHingeTurn(hinge, turn[hinge] < 0 ? -radians : radians);
  } else {
    const scale = Math.sin(radians / 2) / cross;
    for (let k = 0; k < 3; k++) turn[k] *= scale;
    turn[3] = Math.cos(radians / 2);
  }
  return true;
}

function setHingeTurn(axis: number, radians: number): void {
  turn[0] = turn[1] = turn[2] = 0;
  turn[axis] = Math.sin(radians / 2);
  turn[3] = Math.cos(radians / 2);
}

/** Moves the goal onto its effector, so that solving the chain changes nothing. */
export function parkGoal(pose: Pose, { goal, effector, nodes }: Chain, frames: Frames): void {
  updateFrames(frames, pose, nodes);
  const { parents, positions, rotations } = frames;
  const parent = parents[goal];
  for (let k = 0; k < 3; k++) target[k] = positions[3 * effector + k] - positions[3 * parent + k];
  invertQuat(inverse, 0, rotations, 4 * parent);
  rotateVec3(pose.positions, 3 * goal, inverse, 0, target, 0);
}
