import { Quaternion, type Vector3 } from 'three';
import type { Steering } from '../../blend/steering';
import { bodyMetres, TRAVEL_RATE } from '../../blend/sway';
import { DEGREE } from '../../rig/math';
import { createPose, type Pose } from '../../rig/pose';
import { ancestors, chainsTo, isWithin, type Rig } from '../../rig/rig';
import {
  createWorld,
  updateWorld,
  type World,
  worldPosition,
  worldRotation,
} from '../../rig/world';
import type { Evaluator } from '../../runtime/evaluator';

/** One range of a character's motion, from time 0. */
export interface Motion extends Pick<Evaluator, 'rig' | 'keyed' | 'blendAt'> {
  durationSeconds: number;
  /** How far, in radians, the strips that play hold the hips to one side of the way they face. */
  slantAt(time: number): number;
  /** On a `path`, the sway and the lean that it gives the body. The root has neither. */
  steeringAt(time: number): Pick<Steering, 'swayX' | 'swayZ' | 'tilt'> | undefined;
}

/** What a body does over a motion, at evenly spaced times that include both ends. */
export interface BodyTrace {
  /** Where the hips rest, and the size of the body, in metres. */
  spot: Vector3;
  size: number;
  /** The hips' offset from `spot`. */
  x: Float64Array;
  y: Float64Array;
  z: Float64Array;
  /** How far the lowest joint is above the lowest at rest. */
  clearance: Float64Array;
  /** For the hips, and then the chest and head if there are any: the world rotation since rest. */
  turns: Quaternion[][];
  slants: Float64Array;
  /** Whether the limbs end as they began. */
  isClosed: boolean;
}

const CLOSED_RADIANS = 1 * DEGREE;

export function traceBody(motion: Motion, hips: number): BodyTrace {
  const { rig, durationSeconds } = motion;
  const { upperChest, chest, spine, head } = rig.roles;
  const trunk = [hips, upperChest ?? chest ?? spine, head].filter((node) => node !== undefined);
  const joints = jointsOf(rig, hips);
  const lowest = ({ matrices }: World): number =>
    joints.reduce((low, node) => Math.min(low, matrices[16 * node + 13]), Infinity);
  const rest = createWorld(rig);
  const spot = worldPosition(rest, hips);
  const floor = lowest(rest);
  const unrest = trunk.map((node) => worldRotation(rest, node).invert());

  const steps = stepsOf(durationSeconds);
  const [x, y, z, clearance, slants] = Array.from({ length: 5 }, () => new Float64Array(steps + 1));
  const turns = trunk.map((): Quaternion[] => []);
  follow(motion, joints, (world, step) => {
    const time = (durationSeconds * step) / steps;
    const { swayX = 0, swayZ = 0, tilt = new Quaternion() } = motion.steeringAt(time) ?? {};
    const untilt = tilt.invert();
    x[step] = world.matrices[16 * hips + 12] - spot.x - swayX;
    y[step] = world.matrices[16 * hips + 13] - spot.y;
    z[step] = world.matrices[16 * hips + 14] - spot.z - swayZ;
    clearance[step] = lowest(world) - floor;
    slants[step] = motion.slantAt(time);
    for (const [i, node] of trunk.entries())
      turns[i].push(worldRotation(world, node).multiply(unrest[i]).premultiply(untilt).normalize());
  });
  const limbs = joints.filter((node) => node !== hips && !ancestors(rig, hips).includes(node));
  const isClosed = endsAsItBegan(motion, limbs);
  return { spot, size: bodyMetres(spot.y), x, y, z, clearance, turns, slants, isClosed };
}

/** Visits the world of `nodes` at each time of a trace. */
export function follow(
  { rig, blendAt, durationSeconds }: Motion,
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

function stepsOf(durationSeconds: number): number {
  return Math.max(1, Math.ceil(durationSeconds * TRAVEL_RATE));
}

/** A humanoid's own joints, without its hair and helpers, or else all that hang from `hips`. */
function jointsOf(rig: Rig, hips: number): number[] {
  if (hips === rig.roles.hips) return Object.values(rig.roles);
  return [hips, ...rig.bones.filter((bone) => isWithin(rig, bone, hips))];
}

function endsAsItBegan({ rig, blendAt, durationSeconds }: Motion, nodes: number[]): boolean {
  const [first, last] = [createPose(rig), createPose(rig)];
  blendAt(first, 0);
  blendAt(last, durationSeconds);
  const rotation = ({ rotations }: Pose, node: number): Quaternion =>
    new Quaternion().fromArray(rotations, 4 * node);
  return nodes.every(
    (node) => rotation(first, node).angleTo(rotation(last, node)) < CLOSED_RADIANS,
  );
}
