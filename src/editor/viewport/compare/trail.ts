import { Vector3 } from 'three';
import { contactsOf } from '../../../bind/feet/contacts';
import { legsOf } from '../../../bind/feet/legs';
import { Schedule } from '../../../blend/schedule';
import { clipTime, layerWeight, stripWeight, takeover } from '../../../blend/timing';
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

/** Whether the clip that has the most say over a leg has the ball of its foot on the ground. */
function groundedTest(
  { rig, compiled }: Evaluator,
  { hip }: Leg,
  foot: number,
): (time: number) => boolean {
  const topFirst = compiled.layers
    .filter(({ mode, mask }) => mode === 'override' && mask.nodes[hip] > 0)
    .map((layer) => ({ layer, schedule: new Schedule(layer.strips) }))
    .reverse();
  return (time) => {
    for (const { layer, schedule } of topFirst) {
      const reach = layerWeight(layer, time) * layer.mask.nodes[hip];
      for (const strip of schedule.at(time).toReversed()) {
        const contacts = contactsOf(rig, strip.clip);
        if (!contacts || reach * stripWeight(strip, time) * takeover(strip, time) < 0.5) continue;
        return intervalAt(contacts.feet[foot].parts[BALL], clipTime(strip, time)) !== undefined;
      }
    }
    return false;
  };
}
