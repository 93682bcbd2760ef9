import { Quaternion, Vector3 } from 'three';
import type { SolePoint } from '../../rig/body-shape';
import { BALL, HEEL, type Leg } from '../../rig/legs';
import { clamp } from '../../rig/math';
import type { Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import {
  createWorld,
  parentEntry,
  type World,
  worldPosition,
  worldRotation,
} from '../../rig/world';

/** Toes bend up by this many radians at most. They do not at all on a foot that lies on its instep. */
const MOST_BEND = 1.2;
const ON_INSTEP = 1.9;
/** Each halves the error in the toes' bend. */
const BISECTIONS = 8;

/** How the bones that a sole is skinned to are turned, from the ankle's axes at rest. */
export class FootBones {
  /** These two into world space. */
  readonly foot = new Quaternion();
  readonly shin = new Quaternion();
  /** Into the ankle's axes. */
  readonly toes = new Quaternion();
}

interface Point extends Omit<SolePoint, 'at'> {
  at: Vector3;
  radius: number;
}

const UP = new Vector3(0, 1, 0);
const upToFoot = new Vector3();
const upToShin = new Vector3();
const upToToes = new Vector3();
const bent = new Vector3();
const rotation = new Quaternion();
const lift = new Quaternion();

/** The skin that a foot stands on, with toes that give way to the floor. Its methods allocate nothing. */
export class Sole {
  /** The node that `bendToes` turns, if any of the skin follows it. */
  readonly toes?: number;
  /** Whether skin under the ankle moves with the shin enough to matter. */
  readonly followsShin: boolean;
  private readonly points: Point[];
  /** Along the ankle's axes: up, the toes' joint, and the axis that lifts them. */
  private readonly up: Vector3;
  private readonly joint = new Vector3();
  private readonly axis: Vector3;
  /** From the ankle's axes at rest to the shin's and the toes', and from the toes' parent's to those. */
  private readonly toShin: Quaternion;
  private readonly toToes = new Quaternion();
  private readonly fromParent = new Quaternion();

  constructor(
    rig: Rig,
    private readonly leg: Leg,
  ) {
    const { side, knee, ankle, toes, toBall } = leg;
    const rest = createWorld(rig);
    const unrest = worldRotation(rest, ankle).invert();
    const skin = rig.shape?.soles?.[side];
    this.points =
      skin?.map(({ at, shin, toes }) => ({ at: new Vector3(...at), radius: 0, shin, toes })) ??
      plainSole(leg);
    this.up = new Vector3(...leg.up);
    this.followsShin = this.points.some(({ at, shin }) => shin > 0.1 && this.up.dot(at) < 0);
    this.axis = new Vector3(...toBall).cross(this.up).normalize();
    this.toShin = worldRotation(rest, knee).premultiply(unrest).invert();
    if (toes === undefined || !this.points.some((point) => point.toes > 0)) return;
    this.toes = toes;
    worldPosition(rest, toes, this.joint).sub(worldPosition(rest, ankle)).applyQuaternion(unrest);
    worldRotation(rest, parentEntry(rig, toes), this.fromParent).premultiply(unrest);
    this.toToes.fromArray(rig.nodes[toes].rotation).premultiply(this.fromParent).invert();
  }

  /** `world` is that of `pose`. */
  read(out: FootBones, pose: Pose, world: World): FootBones {
    worldRotation(world, this.leg.ankle, out.foot);
    worldRotation(world, this.leg.knee, out.shin).multiply(this.toShin);
    if (this.toes === undefined) return out;
    out.toes
      .fromArray(pose.rotations, 4 * this.toes)
      .premultiply(this.fromParent)
      .multiply(this.toToes);
    return out;
  }

  /** How high the ankle is when the sole just touches the floor, after the foot's `turn` in world space. */
  ankleHeight(bones: FootBones, turn: Quaternion): number {
    const droop = this.face(bones, turn);
    return droop > 0 ? Math.min(this.depth(0), this.depth(droop)) : this.depth(0);
  }

  /** Likewise with the toes as they are. */
  rigidHeight(bones: FootBones, turn: Quaternion): number {
    this.face(bones, turn);
    return this.depth(0);
  }

  /** Bends the toes of `pose` up by a `share` of what keeps them out of the floor, `height` under the ankle. */
  bendToes(pose: Pose, bones: FootBones, turn: Quaternion, height: number, share: number): void {
    let high = this.face(bones, turn);
    if (this.toes === undefined || high === 0) return;
    const unbent = this.depth(0);
    if (unbent <= height || unbent <= this.depth(high)) return;
    for (let i = 0, low = 0; i < BISECTIONS; i++) {
      const middle = (low + high) / 2;
      if (this.depth(middle) > height) low = middle;
      else high = middle;
    }
    const local = rotation.fromArray(pose.rotations, 4 * this.toes);
    lift.setFromAxisAngle(bent.copy(this.axis).applyQuaternion(this.toToes), share * high);
    local.multiply(lift).toArray(pose.rotations, 4 * this.toes);
  }

  /** Finds which way is up to each bone, and returns how far the toes can bend up towards level. */
  private face({ foot, shin, toes }: FootBones, turn: Quaternion): number {
    upToFoot.copy(UP).applyQuaternion(rotation.multiplyQuaternions(turn, foot).invert());
    upToShin.copy(UP).applyQuaternion(rotation.copy(shin).invert());
    if (this.toes === undefined) return 0;
    upToToes.copy(upToFoot).applyQuaternion(rotation.copy(toes).invert());
    const angle = Math.atan2(
      bent.crossVectors(this.up, upToToes).dot(this.axis),
      this.up.dot(upToToes),
    );
    return clamp(
      (MOST_BEND * (ON_INSTEP - angle)) / (ON_INSTEP - MOST_BEND),
      0,
      Math.max(0, angle),
    );
  }

  /** How far under the ankle the sole reaches, as `face` left it, with the toes bent up by `angle`. */
  private depth(angle: number): number {
    const { points, joint } = this;
    bent.copy(upToToes);
    if (angle > 0) bent.applyAxisAngle(this.axis, -angle);
    const jointRise = joint.dot(upToFoot) - joint.dot(bent);
    let lowest = Infinity;
    for (let i = 0; i < points.length; i++) {
      const { at, radius, shin, toes } = points[i];
      const rigid = at.dot(upToFoot);
      let height = rigid - radius;
      if (shin > 0) height += shin * (at.dot(upToShin) - rigid);
      if (toes > 0) height += toes * (at.dot(bent) + jointRise - rigid);
      if (height < lowest) lowest = height;
    }
    return -lowest;
  }
}

/** A foot with no skin stands on a sphere at its ankle and its ball, which just reach the floor. */
function plainSole({ toBall, floor }: Leg): Point[] {
  return [
    { at: new Vector3(), radius: floor[HEEL], shin: 0, toes: 0 },
    { at: new Vector3(...toBall), radius: floor[BALL], shin: 0, toes: 0 },
  ];
}

const known = new WeakMap<Leg, Sole>();

export function soleOf(rig: Rig, leg: Leg): Sole {
  const sole = known.get(leg) ?? new Sole(rig, leg);
  known.set(leg, sole);
  return sole;
}
