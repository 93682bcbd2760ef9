import type { Vector3 } from 'three';
import { feetOf } from '../bind/feet/contacts';
import { BALL, FOOT_PARTS } from '../rig/legs';
import type { Evaluator } from '../runtime/evaluator';
import { Footing } from '../steps/plant/footing';
import { film } from './transitions';

/** It misses the grids of planting and of `sync`. */
const FPS = 47;

/** One contact of the ball of a foot. */
interface Footprint {
  at: Vector3;
  seconds: number;
}

/** The strides of both feet up to a time, and the furthest that a heel or a ball slides while it is down. */
export function measureSteps(
  evaluator: Evaluator,
  seconds: number,
): { strides: number[]; slideMetres: number; contactSeconds: number } {
  const feet = feetOf(evaluator.rig);
  if (!feet) throw new Error('The rig has no feet.');
  const shot = film(evaluator, FPS);
  const result = { strides: [] as number[], slideMetres: 0, contactSeconds: Infinity };
  for (const leg of feet.legs.both) {
    const footing = new Footing(feet, evaluator.blender.layers, leg);
    for (const part of FOOT_PARTS) {
      const prints: Footprint[] = [];
      let print: Footprint | undefined;
      for (let frame = 0; frame <= seconds * FPS; frame++) {
        const at = shot(frame)[`${leg.side}${part}`].clone().setY(0);
        if (!footing.at(frame / FPS).down[part]) print = undefined;
        else if (print) {
          print.seconds += 1 / FPS;
          result.slideMetres = Math.max(result.slideMetres, at.distanceTo(print.at));
        } else {
          print = { at, seconds: 0 };
          prints.push(print);
        }
      }
      if (part !== BALL) continue;
      result.strides.push(...prints.slice(1).map(({ at }, i) => at.distanceTo(prints[i].at)));
      result.contactSeconds = Math.min(
        result.contactSeconds,
        ...prints.slice(1, -1).map((each) => each.seconds),
      );
    }
  }
  return result;
}
