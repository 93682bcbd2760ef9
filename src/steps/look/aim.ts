import { Euler, Quaternion, Vector3 } from 'three';
import { bodyAxes } from '../../rig/body-axes';
import { clamp, DEGREE, lerp, smoothstep, wrapAngle } from '../../rig/math';
import type { Pose } from '../../rig/pose';
import { chainsTo, isWithin, type Rig } from '../../rig/rig';
import {
  createWorld,
  parentEntry,
  updateWorld,
  type World,
  worldPosition,
  worldRotation,
} from '../../rig/world';

/** Yaw, towards the character's left, and pitch, downwards, in radians. */
export type Angles = [yaw: number, pitch: number];

/** How far a neck turns the head from the chest with ease: yaw, then pitch. */
const NECK_MOST: Angles = [75 * DEGREE, 50 * DEGREE];
/** The neck's part of the turn. The head's joint takes the rest. */
const NECK_SHARE = 0.4;

/** Behind the back and overhead, a look has to change sides. It lets go across these angles instead. */
const BEHIND = [120 * DEGREE, 175 * DEGREE] as const;
const OVERHEAD = [84 * DEGREE, 90 * DEGREE] as const;

/** The eyes move as the head turns, so the turn is found again from where they have got to. */
const MOST_ROUNDS = 8;
const SETTLED_RADIANS = 1e-5;

/** A look at one point, in full. */
export interface Aim {
  /** What it adds to the head's angles, as the chest sees them. */
  head: Angles;
  /** As the turned head sees it. */
  gaze: Angles;
  /** 1, or less for a point that is too far round to follow. */
  strength: number;
}

/** Turns one rig's neck and head. `read` a pose first. */
export class HeadAimer {
  readonly joints: number[];
  private readonly world: World;
  private readonly chain: number[];
  private readonly eyes: number[];
  private readonly trunk: number;
  private readonly toHead: Quaternion;
  private readonly toTrunk: Quaternion;
  /** Of the pose that was read: the joints' own rotations, the chest's axes, and the head's angles in those. */
  private posed: Quaternion[] = [];
  private readonly chest = new Quaternion();
  private facing: Angles = [0, 0];

  constructor(
    private readonly rig: Rig,
    private readonly head: number,
    private readonly eyeRadians: number,
  ) {
    const { neck, upperChest, chest, spine, hips, leftEye, rightEye } = rig.roles;
    this.joints = neck !== undefined && isWithin(rig, head, neck) ? [neck, head] : [head];
    const eyes = [leftEye, rightEye].flatMap((eye) => eye ?? []);
    this.eyes = eyes.length > 0 && eyes.every((eye) => isWithin(rig, eye, head)) ? eyes : [head];
    const trunk = upperChest ?? chest ?? spine ?? hips;
    const axesOf = bodyAxes(rig);
    this.trunk = trunk ?? rig.nodes.length;
    this.world = createWorld(rig);
    this.toTrunk = (
      trunk === undefined ? worldRotation(this.world, this.trunk) : axesOf(trunk)
    ).invert();
    this.toHead = axesOf(head).invert();
    this.chain = chainsTo(rig, [trunk ?? head, head, ...this.eyes]);
  }

  read(pose: Pose): void {
    updateWorld(this.world, this.rig, pose, this.chain);
    this.posed = this.joints.map((node) => new Quaternion().fromArray(pose.rotations, 4 * node));
    worldRotation(this.world, this.trunk, this.chest).multiply(this.toTrunk);
    this.facing = anglesIn(this.chest, new Vector3(0, 0, 1).applyQuaternion(this.headAxes()));
  }

  /** Aims at a point in world space, and leaves the head turned to it. It takes `share` of the turn. */
  aim(pose: Pose, point: Vector3, share: number): Aim {
    let head: Angles = [0, 0];
    this.turn(pose, head);
    const [yaw, pitch] = anglesIn(this.chest, this.sightTo(point));
    const strength = within(yaw, BEHIND) * within(pitch, OVERHEAD);
    for (let round = 0; round < MOST_ROUNDS && share > 0 && strength > 0; round++) {
      const next = this.headTurn(anglesIn(this.chest, this.sightTo(point)), yaw, share);
      if (Math.hypot(next[0] - head[0], next[1] - head[1]) < SETTLED_RADIANS) break;
      head = next;
      this.turn(pose, head);
    }
    const gaze = anglesIn(this.headAxes(), this.sightTo(point));
    const limit = (radians: number): number => clamp(radians, -this.eyeRadians, this.eyeRadians);
    return { head, gaze: [limit(gaze[0]), limit(gaze[1])], strength };
  }

  /** Sets the neck and head to the pose that was read, with `by` added to the head's angles. */
  turn(pose: Pose, by: Angles): void {
    const { rig, world, chest, facing } = this;
    const from = rotationOf(facing).premultiply(chest);
    const whole = rotationOf([facing[0] + by[0], facing[1] + by[1]])
      .premultiply(chest)
      .multiply(from.invert());
    const neck = new Quaternion().slerp(whole, NECK_SHARE);
    const parts = this.joints.length > 1 ? [neck, whole.multiply(neck.clone().invert())] : [whole];
    for (const [i, node] of this.joints.entries()) {
      const parent = worldRotation(world, parentEntry(rig, node));
      const local = parent
        .clone()
        .invert()
        .multiply(parts[i])
        .multiply(parent)
        .multiply(this.posed[i]);
      local.normalize().toArray(pose.rotations, 4 * node);
      updateWorld(world, rig, pose, this.chain);
    }
  }

  /** The head takes its share, and more where the eyes would not reach. `side` is the yaw to stay near. */
  private headTurn([yaw, pitch]: Angles, side: number, share: number): Angles {
    const { facing, eyeRadians } = this;
    const wanted: Angles = [side + wrapAngle(yaw - side), pitch];
    const whole = Math.hypot(wanted[0] - facing[0], wanted[1] - facing[1]);
    const taken = whole > eyeRadians ? Math.max(share, 1 - eyeRadians / whole) : share;
    const part = (axis: number): number => {
      const from = facing[axis];
      // A clip may have turned the head past the limits already.
      const [least, most] = [Math.min(-NECK_MOST[axis], from), Math.max(NECK_MOST[axis], from)];
      return clamp(lerp(from, wanted[axis], taken), least, most) - from;
    };
    return [part(0), part(1)];
  }

  private headAxes(): Quaternion {
    return worldRotation(this.world, this.head).multiply(this.toHead);
  }

  /** From between the eyes. */
  private sightTo(point: Vector3): Vector3 {
    const [first, second = first] = this.eyes.map((eye) => worldPosition(this.world, eye));
    return point.clone().sub(first.lerp(second, 0.5));
  }
}

function anglesIn(axes: Quaternion, direction: Vector3): Angles {
  const { x, y, z } = direction.applyQuaternion(axes.clone().invert());
  return [Math.atan2(x, z), Math.atan2(-y, Math.hypot(x, z))];
}

function rotationOf([yaw, pitch]: Angles): Quaternion {
  return new Quaternion().setFromEuler(new Euler(pitch, yaw, 0, 'YXZ'));
}

/** 1 up to the first angle, and 0 from the second on. */
function within(radians: number, [from, to]: readonly [number, number]): number {
  return smoothstep(clamp((to - Math.abs(radians)) / (to - from), 0, 1));
}
