import { VRMSpringBoneColliderShape } from '@pixiv/three-vrm-springbone';
import { type Matrix4, type Object3D, Vector3 } from 'three';
import { clamp } from '../rig/math';

/** Authors set a joint's radius to clear the legs, and hair that lay so high would hover. */
const RADIUS_METRES = { least: 0.01, most: 0.03 };
/** The sine of the steepest climb of a bone that starts under the floor. Steeper ones would zigzag. */
const STEEPEST = 0.3;

const [head, arm] = [new Vector3(), new Vector3()];

/**
 * The floor under one swinging bone. three-vrm's plane pushes a tail straight up, which a hanging
 * bone undoes as it regains its length. This one swings the tail aside until it clears the floor.
 */
export class SpringFloor extends VRMSpringBoneColliderShape {
  readonly type = 'floor';
  /** In metres. */
  height = 0;
  private readonly radius: number;

  /** A hem that is near the floor at rest, where its tail is at `restHeight`, is not lifted. */
  constructor(
    private readonly bone: Object3D,
    hitRadius: number,
    restHeight: number,
  ) {
    super();
    this.radius = Math.min(clamp(hitRadius, RADIUS_METRES.least, RADIUS_METRES.most), restHeight);
  }

  /** Gives the depth as a negative number, and writes the way out to `normal`. */
  calculateCollision(_: Matrix4, tail: Vector3, __: number, normal: Vector3): number {
    const lowest = this.height + this.radius;
    if (tail.y >= lowest) return 0;
    head.setFromMatrixPosition(this.bone.matrixWorld);
    const length = arm.subVectors(tail, head).length();
    const rise = Math.min(lowest - head.y, STEEPEST * length);
    if (arm.y >= rise) return 0;
    // A bone that hangs dead straight falls backwards.
    if (arm.setY(0).lengthSq() === 0) arm.z = -1;
    arm.setLength(Math.sqrt(length ** 2 - rise ** 2)).setY(rise);
    const depth = normal.addVectors(head, arm).sub(tail).length();
    normal.normalize();
    return -depth;
  }
}
