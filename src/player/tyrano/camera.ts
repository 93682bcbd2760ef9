import { Box3, MathUtils, Quaternion, Vector3 } from 'three';
import { shotAt } from '../../media/camera/sequence';
import { applyShot, type OrbitCamera } from '../../stage/studio';
import type { CharacterInstance } from '../character';
import type { Actor } from './actor';
import { Glide } from './glide';
import type { SHOTS } from './parameters';

/** Where the camera is, what it looks at, and its vertical field of view in degrees. */
export interface Framing {
  position: readonly number[];
  target: readonly number[];
  fovDegrees: number;
}

export interface SavedCamera {
  framing: Framing;
  isAutomatic: boolean;
  through?: string;
}

export const FOV_DEGREES = 30;

/** The part of a figure that each shot shows, as shares of its height. */
const EXTENTS: Record<(typeof SHOTS)[number], [bottom: number, top: number]> = {
  full: [-0.06, 1.14],
  waist: [0.4, 1.07],
  bust: [0.6, 1.05],
  face: [0.76, 1.03],
};

/** The scenario's camera. Until a tag sets it, it is automatic, and fits the tallest character. */
export class ScenarioCamera {
  isAutomatic = true;
  /** The actor whose project's cameras it looks through. */
  through?: string;
  private readonly glide = new Glide([0, 0.9, 4, 0, 0.9, 0, FOV_DEGREES]);

  get goal(): Framing {
    return framingOf(this.glide.goal);
  }

  get isMoving(): boolean {
    return this.glide.isMoving;
  }

  moveTo({ position, target, fovDegrees }: Framing, seconds: number): void {
    this.glide.moveTo([...position, ...target, fovDegrees], seconds);
  }

  advance(elapsedSeconds: number): void {
    this.glide.advance(elapsedSeconds);
  }

  aim(view: OrbitCamera, actors: readonly Actor[]): void {
    const actor = actors.find(({ billing }) => billing.name === this.through);
    const shot = actor && shotAt(actor.cameras, actor.player.time);
    if (actor && shot) {
      const { object } = actor.player;
      applyShot(view, shot);
      for (const point of [view.camera.position, view.target]) object.localToWorld(point);
      view.camera.quaternion.premultiply(object.getWorldQuaternion(new Quaternion()));
      return;
    }
    const { position, target, fovDegrees } = framingOf(this.glide.value);
    view.camera.position.fromArray(position);
    view.camera.fov = fovDegrees;
    view.camera.lookAt(view.target.fromArray(target));
  }

  save(): SavedCamera {
    return { framing: this.goal, isAutomatic: this.isAutomatic, through: this.through };
  }

  restore({ framing, isAutomatic, through }: SavedCamera): void {
    this.moveTo(framing, 0);
    Object.assign(this, { isAutomatic, through });
  }
}

/** A level shot from the front, of the middle of the stage, as tall as the tallest of `cast`. */
export function frameStage(
  cast: readonly CharacterInstance[],
  shot: keyof typeof EXTENTS,
  fovDegrees: number,
): Framing {
  const tallest = Math.max(...cast.map(({ heightMetres }) => heightMetres));
  const [bottom, top] = EXTENTS[shot].map((share) => share * tallest);
  return frame(new Box3(new Vector3(0, bottom, 0), new Vector3(0, top, 0)), fovDegrees, 1);
}

/** A level shot from the front, of all of `cast` where they stand. */
export function frameCast(
  cast: readonly CharacterInstance[],
  shot: keyof typeof EXTENTS,
  fovDegrees: number,
  aspect: number,
): Framing {
  const [bottom, top] = EXTENTS[shot];
  const box = new Box3();
  for (const { model, heightMetres } of cast) {
    const feet = model.object.getWorldPosition(new Vector3());
    const height = heightMetres * model.object.getWorldScale(new Vector3()).y;
    box.expandByPoint(new Vector3(-0.2, bottom, 0).multiplyScalar(height).add(feet));
    box.expandByPoint(new Vector3(0.2, top, 0).multiplyScalar(height).add(feet));
  }
  return frame(box, fovDegrees, aspect);
}

function frame(box: Box3, fovDegrees: number, aspect: number): Framing {
  const { x, y, z } = box.getCenter(new Vector3());
  const size = box.getSize(new Vector3());
  const distance =
    Math.max(size.y, size.x / aspect) / 2 / Math.tan(MathUtils.degToRad(fovDegrees / 2));
  return { position: [x, y, box.max.z + distance], target: [x, y, z], fovDegrees };
}

function framingOf(values: readonly number[]): Framing {
  return { position: values.slice(0, 3), target: values.slice(3, 6), fovDegrees: values[6] };
}
