import type { Vector3 } from 'three';
import { feetOf } from '../bind/feet/contacts';
import { readSkinnedMesh } from '../formats/skinned-mesh';
import type { Strip } from '../project/schema';
import { FOOT_PARTS } from '../rig/legs';
import { DEGREE, quantile } from '../rig/math';
import { createPose } from '../rig/pose';
import { SIDES } from '../rig/roles';
import { skinVertices } from '../rig/skinned-mesh';
import { createWorld, updateWorld, worldPosition } from '../rig/world';
import type { Evaluator } from '../runtime/evaluator';
import type { Library } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { Footing } from '../steps/plant/footing';
import { projectOf } from './library';
import { addedKinkBetween, type Film, film, groundDistance } from './transitions';

/** What planting does to one strip, measured on finished poses and on the skinned mesh. */
export interface PlantingFigures {
  /** What it adds to the median bend of whichever knee is straighter. */
  bendDegrees: number;
  kinkMetres: number;
  /** The deepest that the skin of the feet goes under the floor. */
  sinkMetres: number;
  /** The furthest that a heel or a ball moves over the ground in one contact. */
  slideMetres: number;
}

const RATE = 60;

export async function measurePlanting(
  library: Library,
  model: string,
  strip: Partial<Strip>,
): Promise<PlantingFigures> {
  const [planted, loose] = await Promise.all(
    [true, false].map(async (plantFeet) => {
      const project = projectOf(model, [{ strips: [{ ...strip, plantFeet }] }]);
      return (await loadCharacter(library, project)).evaluator;
    }),
  );
  const frames = Array.from(
    { length: Math.floor(planted.durationSeconds * RATE) + 1 },
    (_, n) => n,
  );
  const [shot, own] = [planted, loose].map((evaluator) => film(evaluator, RATE));
  const medianBend = (of: Film): number =>
    quantile(
      frames.map((n) => straighterKnee(of, n)),
      0.5,
    );
  return {
    bendDegrees: medianBend(shot) - medianBend(own),
    kinkMetres: addedKinkBetween(shot, own, planted.durationSeconds),
    sinkMetres: await sinkOf(library, model, planted),
    slideMetres: slideOf(planted, shot, frames),
  };
}

function straighterKnee(shot: Film, frame: number): number {
  const bends = SIDES.map((side) => {
    const [hip, knee, ankle] = ['UpperLeg', 'LowerLeg', 'Foot'].map(
      (part) => shot(frame)[side + part],
    );
    return knee.clone().sub(hip).angleTo(ankle.clone().sub(knee));
  });
  return Math.min(...bends) / DEGREE;
}

/** Of every vertex that rests under the ankles, at 30 frames a second. */
async function sinkOf(library: Library, model: string, evaluator: Evaluator): Promise<number> {
  const { rig, surface } = (await library.load(model)).asset;
  if (!surface) throw new Error(`${model} has no mesh.`);
  const mesh = await readSkinnedMesh(surface, rig);
  const [pose, world] = [createPose(rig), createWorld(rig)];
  const rest = skinVertices(mesh, world);
  const top = worldPosition(world, rig.roles.leftFoot ?? 0).y;
  const feet = Array.from({ length: rest.length / 3 }, (_, i) => i).filter(
    (i) => rest[3 * i + 1] < top,
  );
  let lowest = Infinity;
  for (let frame = 0; frame <= evaluator.durationSeconds * 30; frame++) {
    evaluator.poseAt(pose, frame / 30);
    updateWorld(world, rig, pose);
    const points = skinVertices(mesh, world, feet);
    for (let y = 1; y < points.length; y += 3) lowest = Math.min(lowest, points[y]);
  }
  return -lowest;
}

function slideOf({ rig, blender }: Evaluator, shot: Film, frames: readonly number[]): number {
  const feet = feetOf(rig);
  if (!feet) throw new Error('The model has no feet.');
  let most = 0;
  for (const leg of feet.legs.both) {
    const footing = new Footing(feet, blender.layers, leg);
    for (const part of FOOT_PARTS) {
      let landed = 0;
      for (const frame of frames) {
        const at = (n: number): Vector3 => shot(n)[leg.side + part];
        if (footing.at(frame / RATE).down[part])
          most = Math.max(most, groundDistance(at(frame), at(landed)));
        else landed = frame + 1;
      }
    }
  }
  return most;
}
