import { Quaternion, Vector3 } from 'three';
import { moveInWorld } from '../../rig/carry';
import { BALL, HEEL, type Leg } from '../../rig/legs';
import { lerp } from '../../rig/math';
import type { Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { parentEntry, type World, worldPosition, worldRotation } from '../../rig/world';
import { solveTwoBone, turnInWorld } from '../../solve/two-bone';
import type { FootPlacement } from './posture';
import { FootBones, type Sole } from './sole';
import { chainOfLeg } from './unplanted';

/** Poses a leg at any time, from the placements on the grid. `world` is always the unplanted pose's. */

export interface FootGoal {
  /** Where the ankle is to be, in world space. */
  target: Vector3;
  /** The foot keeps its direction in world space, turned by this. */
  turn: Quaternion;
  /** How far its sole keeps from the floor. */
  room: number;
  /** How far the body is about to be raised. */
  rise: number;
  /** The share of the way to the target that the foot goes. It eases to 0 where planting ends. */
  strength: number;
}

const ankle = new Vector3();
const scratch = new Vector3();
const foot = new Quaternion();
const bones = new FootBones();
const NO_TURN = new Quaternion();

/**
 * Sets the target, the turn and the room of `goal`, a share `t` of the way between two frames of the grid.
 * A pin is followed as it is, so it holds between frames.
 */
export function aimFoot(
  goal: FootGoal,
  world: World,
  leg: Leg,
  from: FootPlacement,
  to: FootPlacement,
  t: number,
): void {
  const { target, turn } = goal;
  goal.room = lerp(from.room, to.room, t);
  turn.slerpQuaternions(from.turn, to.turn, t);
  if (between(target, from.pins[HEEL], to.pins[HEEL], t)) return;
  if (between(target, from.pins[BALL], to.pins[BALL], t)) {
    worldRotation(world, leg.ankle, foot).premultiply(turn);
    target.sub(scratch.fromArray(leg.toBall).applyQuaternion(foot));
  } else worldPosition(world, leg.ankle, target).add(scratch.lerpVectors(from.shift, to.shift, t));
}

/**
 * Takes a foot to its goal, or as far above it as keeps its sole out of the floor. Returns
 * how much higher it should be yet, for skin that the shin has taken down with it.
 */
export function placeFoot(
  pose: Pose,
  rig: Rig,
  world: World,
  leg: Leg,
  sole: Sole,
  { target, turn, room, rise, strength }: FootGoal,
  give: number,
): number {
  sole.read(bones, pose, world);
  if (sole.rigidHeight(bones, turn) + room > target.y + give) {
    target.y = Math.max(target.y, sole.ankleHeight(bones, turn) + room - give);
    sole.bendToes(pose, bones, turn, target.y + give - room, strength);
  }

  const planned = target.y;
  target.lerp(worldPosition(world, leg.ankle, ankle), 1 - strength);
  scratch.copy(target).y -= rise;
  // A knee that is past straight comes forward, or it would flip whenever the clip's did.
  const turned = solveTwoBone(pose, rig, world, chainOfLeg(leg), scratch, strength);
  bones.shin.premultiply(turned);
  const sunk = sole.followsShin ? sole.ankleHeight(bones, turn) - planned : 0;
  turn.slerp(NO_TURN, 1 - strength);
  turnInWorld(pose, rig, world, leg.ankle, leg.isJointed ? turned.invert().multiply(turn) : turn);
  if (!leg.isJointed) {
    // A foot that does not hang from the shin has to be moved there itself.
    const { x, y, z } = ankle.sub(leg.isCarried ? scratch : target);
    const parent = 16 * parentEntry(rig, leg.ankle);
    moveInWorld(pose.positions, 3 * leg.ankle, world.matrices, parent, -x, -y, -z);
  }
  return strength * Math.max(0, sunk - 2 * give);
}

function between(out: Vector3, a: Vector3 | undefined, b: Vector3 | undefined, t: number): boolean {
  if (a && b) out.lerpVectors(a, b, t);
  return a !== undefined && b !== undefined;
}
