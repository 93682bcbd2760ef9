import { Vector3 } from 'three';
import { clamp } from '../rig/math';
import { worldPosition } from '../rig/world';
import type { ModelInstance } from './instance';

const EASE_SECONDS = 0.18;

/** As shares of the character's size. */
const MOST_LAG = 0.3;
const FREE_HEIGHT = 0.4;
const SETTLED = 0.001;

/** Works out how far a camera must move to keep up with a character. */
export interface CameraFollower {
  /**
   * Trails `subject` smoothly, and ignores steps, crouches and small jumps in height.
   * Returns the camera's move, which is zero once it has caught up, until the next call.
   */
  ease(subject: Vector3, elapsedSeconds: number): Vector3;
  /** Jumps as far as `subject` did, so that it keeps its place in the picture. */
  cut(subject: Vector3): Vector3;
}

export function createCameraFollower(start: Vector3, sizeMetres: number): CameraFollower {
  const anchor = start.clone();
  const last = start.clone();
  const move = new Vector3();
  const gapTo = (subject: Vector3): Vector3 => {
    move.subVectors(subject, anchor);
    move.y -= clamp(move.y, -FREE_HEIGHT * sizeMetres, FREE_HEIGHT * sizeMetres);
    return move;
  };
  const finish = (subject: Vector3): Vector3 => {
    anchor.add(move);
    last.copy(subject);
    return move;
  };
  return {
    ease(subject, elapsedSeconds) {
      const gap = gapTo(subject).length();
      const left = Math.min(gap * Math.exp(-elapsedSeconds / EASE_SECONDS), MOST_LAG * sizeMetres);
      move.multiplyScalar(gap > SETTLED * sizeMetres ? 1 - left / gap : 0);
      return finish(subject);
    },
    cut(subject) {
      gapTo(subject)
        .setX(subject.x - last.x)
        .setZ(subject.z - last.z);
      return finish(subject);
    },
  };
}

const joint = new Vector3();

/** The point of a character that a camera follows: its hips, or else the mean of its bones. */
export function focusOf({ rig, world, object }: ModelInstance, out: Vector3): Vector3 {
  const nodes = rig.roles.hips === undefined ? rig.bones : [rig.roles.hips];
  out.set(0, 0, 0);
  for (const node of nodes)
    out.addScaledVector(worldPosition(world, node, joint), 1 / nodes.length);
  return object.localToWorld(out);
}
