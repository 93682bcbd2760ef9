import { Quaternion } from 'three';
import { shotAt } from '../../media/camera/sequence';
import { applyShot, type OrbitCamera } from '../../stage/studio';
import type { Actor } from './actor';
import { Glide } from './glide';
import { type Framing, frameStage } from './shots';

export interface SavedCamera {
  framing: Framing;
  isAutomatic: boolean;
  through?: string;
}

/** The scenario's camera. Until a tag sets it, it is automatic, and makes room for the cast. */
export class ScenarioCamera {
  isAutomatic = true;
  /** The actor whose project's cameras it looks through. */
  through?: string;
  private readonly glide = new Glide(valuesOf(frameStage([])));

  get goal(): Framing {
    return framingOf(this.glide.goal);
  }

  get isMoving(): boolean {
    return this.glide.isMoving;
  }

  moveTo(framing: Framing, seconds: number): void {
    this.glide.moveTo(valuesOf(framing), seconds);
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

function framingOf(values: readonly number[]): Framing {
  return { position: values.slice(0, 3), target: values.slice(3, 6), fovDegrees: values[6] };
}

function valuesOf({ position, target, fovDegrees }: Framing): number[] {
  return [...position, ...target, fovDegrees];
}
