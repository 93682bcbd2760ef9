import { Box3, Vector3 } from 'three';
import { focusOf } from '../../stage/follow';
import { frameBox } from '../../stage/framing';
import type { ModelInstance } from '../../stage/instance';
import { type OrbitCamera, placedBounds } from '../../stage/studio';

const EASE_SECONDS = 0.15;
/** The room that a character is given around its hips, as shares of its size. */
const HALF_WIDTH = 0.4;
const HALF_DEPTH = 0.1;
const HEIGHT = 1.08;
const PITCH_RADIANS = 0.12;

/** Keeps the whole cast in view, where a project has no camera of its own. */
export class AutoCamera {
  /** Radians about the vertical, from the front. */
  yaw = 0;
  private readonly shown = new Box3();

  /** The next frame jumps to the cast, with no easing. */
  cut(): void {
    this.shown.makeEmpty();
  }

  aim(view: OrbitCamera, cast: readonly ModelInstance[], elapsedSeconds: number): void {
    const wanted = cast.reduce((box, model) => box.union(roomOf(model)), new Box3());
    if (wanted.isEmpty()) return;
    if (this.shown.isEmpty()) this.shown.copy(wanted);
    const share = 1 - Math.exp(-elapsedSeconds / EASE_SECONDS);
    this.shown.min.lerp(wanted.min, share);
    this.shown.max.lerp(wanted.max, share);
    const toCamera = new Vector3().setFromSphericalCoords(1, Math.PI / 2 - PITCH_RADIANS, this.yaw);
    view.target.copy(frameBox(view.camera, this.shown, toCamera, 1.08));
  }
}

/** A box that goes with the hips and keeps its size, so that gestures do not zoom the picture. */
function roomOf(model: ModelInstance): Box3 {
  const { sizeMetres: size, object } = model;
  const { x, z } = focusOf(model, new Vector3());
  const floor = object.position.y;
  return new Box3(
    new Vector3(x - HALF_WIDTH * size, floor, z - HALF_DEPTH * size),
    new Vector3(x + HALF_WIDTH * size, floor + HEIGHT * size, z + HALF_DEPTH * size),
  ).union(placedBounds(model));
}
