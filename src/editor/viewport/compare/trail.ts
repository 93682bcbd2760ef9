import { Vector3 } from 'three';
import { contactsOf } from '../../../bind/feet/contacts';
import { legsOf } from '../../../bind/feet/legs';
import { clipTime } from '../../../blend/timing';
import { StripWeights } from '../../../blend/weights';
import { bodyAxes } from '../../../rig/body-axes';
import { intervalAt } from '../../../rig/contacts';
import { BALL, type Leg } from '../../../rig/legs';
import { createPose } from '../../../rig/pose';
import { createWorld, updateWorld, worldPosition, worldRotation } from '../../../rig/world';
import type { Evaluator } from '../../../runtime/evaluator';
import type { FloorPoint, Footprint } from '../../../stage/floor-marks';

export interface FloorTrail {
  path: FloorPoint[];
  /** A foot that stays put leaves one. One that slides leaves a smear of them. */
  prints: Footprint[];
}

const RATE = 30;

/** A grounded foot leaves another print each time that it has slid this far, in leg lengths. */
const SLIDE = 0.012;

/** Returns the function that follows a character over the floor, from one time up to another. */
export function createTracker(evaluator: Evaluator): (start: number, end: number) => FloorTrail {
  const { rig } = evaluator;
  const legs = legsOf(rig);
  const root = rig.roles.hips ?? rig.order.find((node) => evaluator.keyed.position[node]);
  const axesOf = bodyAxes(rig);
  const feet = (legs?.both ?? []).map((leg, foot) => ({
    leg,
    isDown: groundedTest(evaluator, leg, foot),
    leftward: new Vector3(1, 0, 0).applyQuaternion(axesOf(leg.ankle).invert()),
  }));
  const pose = createPose(rig);
  const world = createWorld(rig);

  return (start, end) => {
    const trail: FloorTrail = { path: [], prints: [] };
    const lasts: (Footprint | undefined)[] = [];
    const steps = Math.max(1, Math.round((end - start) * RATE));
    for (let step = 0; step <= steps; step++) {
      const time = start + (step / steps) * (end - start);
      evaluator.poseAt(pose, time);
      updateWorld(world, rig, pose);
      if (root !== undefined) trail.path.push(worldPosition(world, root));
      for (const [foot, { leg, isDown, leftward }] of feet.entries()) {
        if (!isDown(time)) continue;
        const turn = worldRotation(world, leg.ankle);
        const { x, z } = new Vector3(...leg.toBall)
          .applyQuaternion(turn)
          .add(worldPosition(world, leg.ankle));
        const last = lasts[foot];
        if (last && Math.hypot(x - last.x, z - last.z) < SLIDE * (legs?.metres ?? 1)) continue;
        // The foot's width stays level when its heel lifts, which its length does not.
        const left = leftward.clone().applyQuaternion(turn);
        const print = { side: leg.side, x, z, headingRadians: Math.atan2(-left.z, left.x) };
        lasts[foot] = print;
        trail.prints.push(print);
      }
    }
    return trail;
  };
}

/**
 * Whether the strips that have the ball of a foot down have half the leg's weight or more. Unlike
 * `Footing`, it counts a cycle that runs on the spot, so that its slide shows.
 */
function groundedTest(
  { rig, blender }: Evaluator,
  { hip }: Leg,
  foot: number,
): (time: number) => boolean {
  const weights = new StripWeights(blender.layers.filter(({ layer }) => layer.mode === 'override'));
  return (time) =>
    weights.sum(time, hip, (strip) => {
      const ball = contactsOf(rig, strip.clip)?.feet[foot].parts[BALL] ?? [];
      return intervalAt(ball, clipTime(strip, time)) !== undefined;
    }) >= 0.5;
}
