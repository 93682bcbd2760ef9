import { Vector3 } from 'three';
import { feetOf } from '../../../bind/feet/contacts';
import { bodyAxes } from '../../../rig/body-axes';
import type { Feet } from '../../../rig/contacts';
import { BALL, type Leg } from '../../../rig/legs';
import { createPose } from '../../../rig/pose';
import { createWorld, updateWorld, worldPosition, worldRotation } from '../../../rig/world';
import type { Evaluator } from '../../../runtime/evaluator';
import type { FloorPoint, Footprint } from '../../../stage/floor-marks';
import { Footing } from '../../../steps/plant/footing';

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
  const pair = feetOf(rig);
  const legs = pair?.legs;
  const root = rig.roles.hips ?? rig.order.find((node) => evaluator.keyed.position[node]);
  const axesOf = bodyAxes(rig);
  const feet = !pair
    ? []
    : pair.legs.both.map((leg) => ({
        leg,
        isDown: groundedTest(evaluator, pair, leg),
        leftward: new Vector3(1, 0, 0).applyQuaternion(axesOf(leg.ankle).invert()),
      }));
  const pose = createPose(rig);
  const world = createWorld(rig);

  return (start, end) => {
    // What is slow in a pose is done here, where an interruption loses nothing.
    for (const time of [start, end]) evaluator.poseAt(pose, time);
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

/** Whether the ball of a foot is down. A cycle that runs on the spot counts, so that its slide shows. */
function groundedTest({ blender }: Evaluator, feet: Feet, leg: Leg): (time: number) => boolean {
  const footing = new Footing(feet, blender.layers, leg, undefined, true);
  return (time) => footing.at(time).down[BALL];
}
