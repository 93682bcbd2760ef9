import { Box3, MathUtils, Vector3 } from 'three';
import { createWorld, worldPosition } from '../../rig/world';
import type { CharacterInstance } from '../character';

/** Where the camera is, what it looks at, and its vertical field of view in degrees. */
export interface Framing {
  position: readonly number[];
  target: readonly number[];
  fovDegrees: number;
}

export const SHOTS = ['full', 'waist', 'bust', 'face'] as const;
export type ShotSize = (typeof SHOTS)[number];

export const FOV_DEGREES = 30;
const HUMAN_METRES = 1.7;
/** What a full shot shows, as shares of a figure's height. */
const FULL = [-0.06, 1.14];

/**
 * The opening shot: the middle of the stage, from the front, at a human's height. It draws back
 * only for a model that is made taller, so that `scale` changes a character's size in the picture.
 */
export function frameStage(cast: readonly CharacterInstance[]): Framing {
  const heights = cast.map((instance) => instance.heightMetres * Math.min(1, scaleOf(instance)));
  const [bottom, top] = FULL.map((share) => share * Math.max(HUMAN_METRES, ...heights));
  return frame(new Box3(new Vector3(0, bottom, 0), new Vector3(0, top, 0)), FOV_DEGREES, 1);
}

/** A level shot from the front, of all of `cast` where they stand. */
export function frameCast(
  cast: readonly CharacterInstance[],
  shot: ShotSize,
  fovDegrees: number,
  aspect: number,
): Framing {
  const box = new Box3();
  for (const instance of cast) {
    const feet = instance.model.object.getWorldPosition(new Vector3());
    const [bottom, top] = extentOf(instance, shot);
    // There is room for an arm, as far as the shot shows the body.
    const side = Math.min(0.5 * instance.heightMetres, 0.6 * (top - bottom));
    for (const corner of [new Vector3(-side, bottom, 0), new Vector3(side, top, 0)])
      box.expandByPoint(corner.multiplyScalar(scaleOf(instance)).add(feet));
  }
  return frame(box, fovDegrees, aspect);
}

/** The heights that a shot shows, at rest. They go by the bones, since a cartoon's head may be half of it. */
function extentOf(
  { model: { rig }, heightMetres: height }: CharacterInstance,
  shot: ShotSize,
): number[] {
  if (shot === 'full') return FULL.map((share) => share * height);
  const world = createWorld(rig);
  const heightOf = (node: number | undefined, share: number): number =>
    node === undefined ? share * height : worldPosition(world, node).y;
  const [hips, head] = [heightOf(rig.roles.hips, 0.53), heightOf(rig.roles.head, 0.87)];
  const bottom = MathUtils.lerp(hips, head, { waist: -0.4, bust: 0.2, face: 0.6 }[shot]);
  return [bottom, height + 0.1 * (height - bottom)];
}

function scaleOf({ model }: CharacterInstance): number {
  return model.object.getWorldScale(new Vector3()).y;
}

function frame(box: Box3, fovDegrees: number, aspect: number): Framing {
  const { x, y, z } = box.getCenter(new Vector3());
  const size = box.getSize(new Vector3());
  const slope = Math.tan(MathUtils.degToRad(fovDegrees / 2));
  const distance = Math.max(size.y, size.x / aspect) / 2 / slope;
  return { position: [x, y, box.max.z + distance], target: [x, y, z], fovDegrees };
}
