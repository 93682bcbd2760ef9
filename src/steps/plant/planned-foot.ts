import { Quaternion, Vector3 } from 'three';
import type { Leg } from '../../rig/legs';
import type { FootBones, Sole } from './sole';
import type { UnplantedLeg } from './unplanted';

/** Where one foot belongs on one frame of the grid, before the leg above it has been considered. */
export interface PlannedFoot {
  unplanted: UnplantedLeg;
  /** By part, and then whether either is. */
  isPinned: readonly boolean[];
  stands: boolean;
  /** Eases from 0, while it stands on its ball alone, to 1. */
  offBall: number;
  turned: TurnedFoot;
  ankle: Vector3;
  /** How much lower than that a free foot may be. */
  clearance: number;
  /** How far a swinging foot keeps from the floor, toes included. */
  room: number;
}

/** Up to this many radians, a lift of the heel moves the ankle in a straight line. */
const SLIGHT_LIFT = 0.03;

const rotation = new Quaternion();

/** A foot that has been turned about its ankle, and how it rolls onto its ball from there. */
export class TurnedFoot {
  /** From the ankle to the ball. */
  readonly toBall: Vector3;
  /** How high the ankle is when the sole touches the floor. */
  readonly height: number;
  private readonly liftAxis: Vector3;
  private slightRate?: Vector3;

  /** `turn` is in world space. */
  constructor(
    leg: Leg,
    private readonly sole: Sole,
    private readonly bones: FootBones,
    private readonly turn: Quaternion,
  ) {
    this.height = sole.ankleHeight(bones, turn);
    rotation.multiplyQuaternions(turn, bones.foot);
    this.toBall = new Vector3().fromArray(leg.toBall).applyQuaternion(rotation);
    this.liftAxis = new Vector3().fromArray(leg.up).applyQuaternion(rotation).cross(this.toBall);
    this.liftAxis.setY(0).normalize();
  }

  /**
   * How far the ankle moves as the heel lifts by `lift` radians, with the ball over one spot.
   * `rate` is set to how far it would for a further radian.
   */
  liftedAnkle(out: Vector3, lift: number, rate?: Vector3): Vector3 {
    if (lift <= SLIGHT_LIFT && lift > -SLIGHT_LIFT / 3) {
      this.slightRate ??= this.roll(new Vector3(), SLIGHT_LIFT).divideScalar(SLIGHT_LIFT);
      rate?.copy(this.slightRate);
      return out.copy(this.slightRate).multiplyScalar(lift);
    }
    this.roll(out, lift);
    if (rate)
      this.roll(rate, lift + SLIGHT_LIFT)
        .sub(out)
        .divideScalar(SLIGHT_LIFT);
    return out;
  }

  /** Its whole turn, with that lift. */
  liftedTurn(out: Quaternion, lift: number): Quaternion {
    return out.setFromAxisAngle(this.liftAxis, lift).multiply(this.turn);
  }

  private roll(out: Vector3, lift: number): Vector3 {
    const { toBall } = this;
    out
      .copy(toBall)
      .applyQuaternion(rotation.setFromAxisAngle(this.liftAxis, lift))
      .negate()
      .add(toBall);
    return out.setY(this.sole.ankleHeight(this.bones, rotation.multiply(this.turn)) - this.height);
  }
}
