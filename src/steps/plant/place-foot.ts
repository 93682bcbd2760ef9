import { Quaternion, Vector3 } from 'three';
import { BALL, HEEL, type Leg } from '../../rig/legs';
import { lerp } from '../../rig/math';
import { type World, worldPosition, worldRotation } from '../../rig/world';
import type { FootPlacement } from './crouch';
import { easyReach } from './reach';
import type { FootGoal } from './solve-leg';

/** Turns the grid's corrections into a goal for the leg, at any time. Nothing here allocates. */

const ball = new Vector3();
const foot = new Vector3();
const hip = new Vector3();
const knee = new Vector3();
const scratch = new Vector3();
const aim = new Quaternion();

/**
 * Sets the target and the turn of `goal`, a share `t` of the way between two frames of the grid.
 * `world` is the unplanted pose at that time. A pin is followed as it is, so it holds between frames.
 */
export function placeFoot(
  goal: FootGoal,
  world: World,
  leg: Leg,
  from: FootPlacement,
  to: FootPlacement,
  t: number,
): void {
  const { target: ankle, turn } = goal;
  turn.slerpQuaternions(from.turn, to.turn, t);
  foot
    .fromArray(leg.toBall)
    .applyQuaternion(worldRotation(world, leg.ankle, aim).premultiply(turn));

  const onHeel = between(ankle, from.pins[HEEL], to.pins[HEEL], t);
  const onBall = between(ball, from.pins[BALL], to.pins[BALL], t);
  if (onBall && !onHeel) ankle.copy(ball).sub(foot);
  else if (!onHeel) {
    worldPosition(world, leg.ankle, ankle).add(scratch.lerpVectors(from.shift, to.shift, t));
  }
  if (!onBall) ball.copy(ankle).add(foot);

  // A foot that is under the floor is lifted out whole, or pivots about the part that is pinned.
  const heelHeld = lerp(from.pins[HEEL] ? 1 : 0, to.pins[HEEL] ? 1 : 0, t);
  const ballHeld = lerp(from.pins[BALL] ? 1 : 0, to.pins[BALL] ? 1 : 0, t);
  const heelUnder = Math.max(0, leg.floor[HEEL] - ankle.y);
  const ballUnder = Math.max(0, leg.floor[BALL] - ball.y);
  ankle.y += Math.max(heelUnder, ballUnder * (1 - heelHeld));
  ball.y += Math.max(ballUnder, heelUnder * (1 - ballHeld));
  const rise = ball.y - ankle.y;
  const run = Math.sqrt(Math.max(0, foot.lengthSq() - rise ** 2));
  scratch.subVectors(ball, ankle).setY(0).setLength(run).setY(rise);
  ankle.lerp(ball.sub(scratch), ballHeld * (1 - heelHeld));
  turn.premultiply(aim.setFromUnitVectors(foot.normalize(), scratch.normalize()));
}

/** Weakens a goal to its `strength`, and draws it in so that the leg is never pulled straight. */
export function limitGoal(
  { target, turn, drop, strength }: FootGoal,
  world: World,
  leg: Leg,
): void {
  worldPosition(world, leg.hip, hip);
  worldPosition(world, leg.knee, knee);
  worldPosition(world, leg.ankle, foot);
  const length = hip.distanceTo(knee) + knee.distanceTo(foot);
  target.lerp(foot, 1 - strength);
  turn.slerp(aim.identity(), 1 - strength);
  const reach = easyReach(hip.distanceTo(foot), length);
  hip.y -= drop;
  target.sub(hip).clampLength(0, reach).add(hip);
}

function between(out: Vector3, a: Vector3 | undefined, b: Vector3 | undefined, t: number): boolean {
  if (a && b) out.lerpVectors(a, b, t);
  return a !== undefined && b !== undefined;
}
