import { Vector2, type Vector3 } from 'three';
import { feetOf } from '../bind/feet/contacts';
import { readSkinnedMesh } from '../formats/skinned-mesh';
import type { Surface } from '../formats/surface';
import { BALL, FOOT_PARTS } from '../rig/legs';
import { createPose } from '../rig/pose';
import { skinVertices } from '../rig/skinned-mesh';
import { createWorld, updateWorld } from '../rig/world';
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

/** Skin that rests this low is a sole, and skin that is this low is on the floor. */
const SOLE_METRES = 0.05;
const TOUCH_METRES = 0.003;

/**
 * The furthest that a foot's skin scrapes along the floor, whatever Kasane counts as down. From
 * frame to frame it follows the stillest vertex that is on the floor, so a foot may roll and pivot.
 */
export async function measureScrape(
  evaluator: Evaluator,
  surface: Surface,
  seconds: number,
): Promise<number> {
  const { rig } = evaluator;
  const mesh = await readSkinnedMesh(surface, rig);
  const [pose, world] = [createPose(rig), createWorld(rig)];
  const rest = skinVertices(mesh, world);
  const low = [...new Set(mesh.indices)].filter((v) => rest[3 * v + 1] < SOLE_METRES);
  let most = 0;
  for (const side of [1, -1]) {
    const sole = low.filter((v) => side * rest[3 * v] > 0);
    const frames = Array.from({ length: Math.floor(seconds * FPS) }, (_, frame) => {
      evaluator.poseAt(pose, frame / FPS);
      updateWorld(world, rig, pose);
      return skinVertices(mesh, world, sole);
    });
    const scrape = new Vector2();
    for (const [i, now] of frames.slice(1).entries()) {
      const was = frames[i];
      const [stillest] = sole
        .map((_, v) => 3 * v)
        .filter((o) => Math.max(was[o + 1], now[o + 1]) < TOUCH_METRES)
        .map((o) => new Vector2(now[o] - was[o], now[o + 2] - was[o + 2]))
        .sort((a, b) => a.length() - b.length());
      most = Math.max(most, (stillest ? scrape.add(stillest) : scrape.set(0, 0)).length());
    }
  }
  return most;
}
