import { clamp, invertQuat, multiplyQuat, normalizeQuat, rotateVec3 } from '../../rig/math';
import type { Ik } from '../../rig/mmd/types';
import type { Pose } from '../../rig/pose';
import { ancestors, chainsTo, isWithin, type Rig } from '../../rig/rig';
import { type Frames, updateFrames } from './frames';
import { Leg, PARALLEL_SINE, type Step } from './ik-leg';
import { applyLimits, halfAngle, type Limits, prepareLimits } from './ik-limits';

/** One IK goal and its chain, made ready for the solver. */
export interface Chain {
  goal: number;
  effector: number;
  iterations: number;
  links: Link[];
  /** Every node whose place matters, parents first. */
  nodes: Int32Array;
  /** The entry of `Frames` that the links and the effector all hang from, which solving leaves still. */
  base: number;
  /** The nodes that place the base and the goal, parents first. */
  anchors: Int32Array;
  /** Only if it is an ordinary leg. */
  leg?: Leg;
}

/** A link works in its parent's space, to which only the effector and the goal have to be taken. */
interface Link {
  node: number;
  limits: Limits | undefined;
  step: Step;
  /** The nodes below the base, down to its parent. */
  above: Int32Array;
  /** From the effector's parent up to the link, or to below the base if it does not carry the effector. */
  below: Int32Array;
  carriesEffector: boolean;
}

/** MMD ignores a higher count. */
const MOST_ITERATIONS = 256;
const REACHED_UNITS = 1e-4;
const STUCK_UNITS = 1e-9;
const NUDGE = halfAngle(0.02);
/** A goal that is short of the foot by less than this share of the shin is not worth a nudge. */
const NUDGE_SHORTFALL = 0.002;

export function createChain(rig: Rig, goal: number, ik: Ik): Chain {
  const { effector } = ik;
  const limb = [effector, ...ik.links.map(({ node }) => node)];
  const base = ancestors(rig, effector).find((top) =>
    limb.every((node) => node !== top && isWithin(rig, node, top)),
  );
  const upToBase = (node: number): number[] =>
    ancestors(rig, node).filter((above) => base === undefined || !isWithin(rig, base, above));
  const links = ik.links.map(({ node, limits }, i): Link => {
    const carriesEffector = isWithin(rig, effector, node);
    const stepRadians = clamp(ik.stepRadians * (i + 1), 0, Math.PI);
    return {
      node,
      limits: limits && prepareLimits(limits),
      step: { ...halfAngle(stepRadians), wholeCos: Math.cos(stepRadians) },
      above: Int32Array.from(upToBase(node)).reverse(),
      below: Int32Array.from(upToBase(effector)).filter(
        (above) => !carriesEffector || isWithin(rig, above, node),
      ),
      carriesEffector,
    };
  });
  return {
    goal,
    effector,
    iterations: Math.min(ik.iterations, MOST_ITERATIONS),
    links: links.filter(({ limits }) => limits?.free.length !== 0),
    nodes: Int32Array.from(chainsTo(rig, [...limb, goal])),
    base: base ?? rig.nodes.length,
    anchors: Int32Array.from(chainsTo(rig, base === undefined ? [goal] : [base, goal])),
    leg: asLeg(rig, links, effector),
  };
}

function asLeg({ nodes }: Rig, links: Link[], ankle: number): Leg | undefined {
  if (links.length !== 2) return undefined;
  const [knee, thigh] = links;
  const isLimb = nodes[ankle].parent === knee.node && nodes[knee.node].parent === thigh.node;
  const { limits } = knee;
  const bends = limits?.hinge === 0 && limits.order[2] === 0 && knee.step.sin > 0;
  return isLimb && bends && !thigh.limits ? new Leg(thigh, knee, limits.free[0], ankle) : undefined;
}

/** The goal, in the space of the chain's base. */
const target = new Float64Array(3);
/** From the link at hand, along its parent's axes. */
const toEffector = new Float64Array(3);
const toGoal = new Float64Array(3);
const turn = new Float64Array(4);
const inverse = new Float64Array(4);

/**
 * Turns the links in `pose` towards the goal by cyclic coordinate descent, step for step as MMD
 * does, because dances are tuned to where its knees end up. Allocates nothing.
 */
export function solveChain(pose: Pose, chain: Chain, frames: Frames): void {
  const { goal, links, base } = chain;
  if (links.length === 0) return;
  updateFrames(frames, pose, chain.anchors);
  locate(target, 0, goal, base, frames);
  if (links.length === 1 && !links[0].limits) aim(pose, chain);
  else descend(pose, chain);
  for (let i = 0; i < links.length; i++) normalizeQuat(pose.rotations, 4 * links[i].node);
}

/** One free link, such as an ankle that points the toes, is done with its first whole turn. */
function aim(pose: Pose, { links, effector, iterations }: Chain): void {
  const [link] = links;
  for (let iteration = 0; iteration < iterations; iteration++) {
    sight(link, effector, pose);
    if (sightedMiss() < REACHED_UNITS || !findTurn(link, false, false)) return;
    multiplyQuat(pose.rotations, 4 * link.node, turn, 0, pose.rotations, 4 * link.node);
    if (link.carriesEffector && turn[3] > link.step.cos) return;
  }
}

function descend(pose: Pose, chain: Chain): void {
  const { effector, iterations, links } = chain;
  let before = Number.POSITIVE_INFINITY;
  let leg: Leg | undefined;
  for (let iteration = 0; iteration < iterations; iteration++) {
    if (!leg) sight(links[0], effector, pose);
    // A keyed knee may be off its hinge, or dead straight, until the first sweep has turned it.
    if (!leg && iteration > 0 && chain.leg?.read(pose, toGoal)) leg = chain.leg;
    const miss = leg ? leg.miss() : sightedMiss();
    if (miss < REACHED_UNITS) break;
    // A goal out of reach leaves the chain stuck, and only the later steps' rules can move it again.
    if (Math.abs(miss - before) < STUCK_UNITS) {
      if (iteration > iterations >> 1) break;
      iteration = iterations >> 1;
    }
    before = miss;
    const isEarly = iteration < iterations >> 1;
    if (leg) leg.sweep(isEarly);
    else sweep(pose, chain, isEarly, iteration === 0);
  }
  leg?.write(pose);
}

/** Turns each link once. The first has been sighted. */
function sweep(pose: Pose, { links, effector }: Chain, isEarly: boolean, isFirst: boolean): void {
  const { rotations } = pose;
  for (let i = 0; i < links.length; i++) {
    const link = links[i];
    if (i > 0) sight(link, effector, pose);
    if (!findTurn(link, isEarly, isFirst)) continue;
    multiplyQuat(rotations, 4 * link.node, turn, 0, rotations, 4 * link.node);
    if (link.limits) applyLimits(rotations, 4 * link.node, link.limits, isEarly);
  }
}

function sightedMiss(): number {
  const x = toEffector[0] - toGoal[0];
  const y = toEffector[1] - toGoal[1];
  const z = toEffector[2] - toGoal[2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** Writes where `node` is in the space of another. */
function locate(out: Float64Array, o: number, node: number, space: number, frames: Frames): void {
  const { positions, rotations } = frames;
  for (let k = 0; k < 3; k++) out[o + k] = positions[3 * node + k] - positions[3 * space + k];
  invertQuat(inverse, 0, rotations, 4 * space);
  rotateVec3(out, o, inverse, 0, out, o);
}

/** Sets `toEffector` and `toGoal`. */
function sight(link: Link, effector: number, { rotations, positions }: Pose): void {
  const { node, above, below } = link;
  for (let k = 0; k < 3; k++) {
    toEffector[k] = positions[3 * effector + k];
    toGoal[k] = target[k];
  }
  for (let i = 0; i < below.length; i++) toParent(toEffector, below[i], rotations, positions);
  for (let i = 0; i < above.length; i++) {
    toChild(toGoal, above[i], rotations, positions);
    if (!link.carriesEffector) toChild(toEffector, above[i], rotations, positions);
  }
  for (let k = 0; k < 3; k++) {
    toEffector[k] -= positions[3 * node + k];
    toGoal[k] -= positions[3 * node + k];
  }
}

/** Takes a point from a node's space to its parent's, in place. */
function toParent(point: Float64Array, node: number, q: Float64Array, p: Float64Array): void {
  const x = point[0];
  const y = point[1];
  const z = point[2];
  const o = 4 * node;
  const tx = 2 * (q[o + 1] * z - q[o + 2] * y);
  const ty = 2 * (q[o + 2] * x - q[o] * z);
  const tz = 2 * (q[o] * y - q[o + 1] * x);
  point[0] = p[3 * node] + x + q[o + 3] * tx + (q[o + 1] * tz - q[o + 2] * ty);
  point[1] = p[3 * node + 1] + y + q[o + 3] * ty + (q[o + 2] * tx - q[o] * tz);
  point[2] = p[3 * node + 2] + z + q[o + 3] * tz + (q[o] * ty - q[o + 1] * tx);
}

/** The inverse of `toParent`. */
function toChild(point: Float64Array, node: number, q: Float64Array, p: Float64Array): void {
  const x = point[0] - p[3 * node];
  const y = point[1] - p[3 * node + 1];
  const z = point[2] - p[3 * node + 2];
  const o = 4 * node;
  const tx = 2 * (q[o + 1] * z - q[o + 2] * y);
  const ty = 2 * (q[o + 2] * x - q[o] * z);
  const tz = 2 * (q[o] * y - q[o + 1] * x);
  point[0] = x - q[o + 3] * tx + (q[o + 1] * tz - q[o + 2] * ty);
  point[1] = y - q[o + 3] * ty + (q[o + 2] * tx - q[o] * tz);
  point[2] = z - q[o + 3] * tz + (q[o] * ty - q[o + 1] * tx);
}

/** Puts in `turn` the step that the sighted link takes. False if it takes none. */
function findTurn({ limits, step }: Link, isEarly: boolean, isFirst: boolean): boolean {
  const ex = toEffector[0];
  const ey = toEffector[1];
  const ez = toEffector[2];
  const gx = toGoal[0];
  const gy = toGoal[1];
  const gz = toGoal[2];
  turn[0] = ey * gz - ez * gy;
  turn[1] = ez * gx - ex * gz;
  turn[2] = ex * gy - ey * gx;
  const crossSquared = turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2];
  const dot = ex * gx + ey * gy + ez * gz;
  const hinge = limits ? limits.hinge : -1;
  if (crossSquared <= (PARALLEL_SINE * dot) ** 2) {
    // A dead straight leg has no side to fold to, so a goal short of the foot gives it one.
    const isShort = dot < (1 - NUDGE_SHORTFALL) * (ex * ex + ey * ey + ez * ez);
    if (!isFirst || !limits || hinge < 0 || !isShort) return false;
    turn[0] = turn[1] = turn[2] = 0;
    turn[hinge] = limits.fold * NUDGE.sin;
    turn[3] = NUDGE.cos;
    return true;
  }
  // The whole turn is the quaternion (cross product, lengths + dot product), scaled to unit length.
  const cross = Math.sqrt(crossSquared);
  const lengths = Math.sqrt(crossSquared + dot * dot);
  const isCut = dot < lengths * step.wholeCos;
  const scale = isCut ? step.sin / cross : 1 / Math.sqrt(crossSquared + (lengths + dot) ** 2);
  turn[3] = isCut ? step.cos : scale * (lengths + dot);
  if (hinge >= 0 && isEarly) {
    const sine = turn[hinge] < 0 ? -scale * cross : scale * cross;
    turn[0] = turn[1] = turn[2] = 0;
    turn[hinge] = sine;
  } else {
    for (let k = 0; k < 3; k++) turn[k] *= scale;
  }
  return true;
}

/** Moves the goal onto its effector, so that solving the chain changes nothing. */
export function parkGoal(pose: Pose, { goal, effector, nodes }: Chain, frames: Frames): void {
  updateFrames(frames, pose, nodes);
  locate(pose.positions, 3 * goal, effector, frames.parents[goal], frames);
}
