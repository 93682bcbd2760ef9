import { type Quaternion, Vector3 } from 'three';
import { moveInWorld } from '../../rig/carry';
import type { Leg } from '../../rig/legs';
import type { Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { parentEntry, type World, worldPosition } from '../../rig/world';
import { solveTwoBone, type TwoBoneChain, turnInWorld } from '../../solve/two-bone';

export interface FootGoal {
  /** Where the ankle is to be, in world space. */
  target: Vector3;
  /** The foot keeps its direction in world space, turned by this. */
  turn: Quaternion;
  /** How far the body is about to be lowered. */
  drop: number;
  /**
   * A knee that is locked past straight has to come forward, or it would flip whenever the clip's
   * did. It does so by this much, which eases to 0 where planting ends.
   */
  strength: number;
}

const raised = new Vector3();
const ankle = new Vector3();

export function chainOfLeg({ hip, knee, ankle, hinge }: Leg): TwoBoneChain {
  return { start: hip, middle: knee, end: ankle, hinge };
}

/** Takes a foot to its goal. `world` is that of `pose`. */
export function solveLeg(pose: Pose, rig: Rig, world: World, leg: Leg, goal: FootGoal): void {
  const { target, turn, drop, strength } = goal;
  raised.copy(target).y += drop;
  const turned = solveTwoBone(pose, rig, world, chainOfLeg(leg), raised, strength);
  turnInWorld(pose, rig, world, leg.ankle, leg.isJointed ? turned.invert().multiply(turn) : turn);
  if (leg.isJointed) return;
  // A foot that does not hang from the shin has to be moved there itself.
  const { x, y, z } = worldPosition(world, leg.ankle, ankle).sub(leg.isCarried ? raised : target);
  const parent = 16 * parentEntry(rig, leg.ankle);
  moveInWorld(pose.positions, 3 * leg.ankle, world.matrices, parent, -x, -y, -z);
}
