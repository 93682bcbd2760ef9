import { Vector3 } from 'three';
import { HEEL } from '../../rig/legs';
import type { PlannedFoot } from './planned-foot';
import { offsetOf, spanOf } from './unplanted';

/** A leg has three ways of giving to its foot: the hips rise, the knee bends and the heel lifts. */
export const RISE = 0;
export const BEND = 1;
export const LIFT = 2;
export const WAYS = 3;

const DOWN = new Vector3(0, -1, 0);
const along = new Vector3();
const lifting = new Vector3();
const swing = new Vector3();

/** A leg on one frame once it has given way, and how fast it changes with each way of giving. */
export class LegState {
  /** How far the knee has moved. */
  readonly knee = new Vector3();
  readonly kneeRates = [new Vector3(), new Vector3(), new Vector3()];
  /** How far the leg's end passes the foot's planned place. */
  overshoot = 0;
  readonly overshootRates = [0, 0, 0];
  /** How far that raises the foot, for each metre. */
  slant = 0;

  measure(foot: PlannedFoot, rise: number, bend: number, lift: number): void {
    const { knee, kneeRates, overshootRates } = this;
    const { unplanted } = foot;
    const { hip, hinge, thigh, shin } = unplanted;
    if (foot.isPinned[HEEL]) along.copy(lifting.set(0, 0, 0));
    else foot.turned.liftedAnkle(along, lift, lifting);
    along.add(foot.ankle).sub(hip).y -= rise;
    const distance = along.length() || 1;
    along.divideScalar(distance);

    // The knee is `down` the line from the hip to the ankle, and `ahead` of it.
    const span = spanOf(unplanted, bend) || 1;
    const sine = Math.sin(bend);
    const down = (thigh * thigh - shin * shin + span * span) / (2 * span);
    const ahead = (thigh * shin * sine) / span;
    offsetOf(knee, along, hinge, down, ahead).sub(unplanted.ownKnee).y += rise;
    this.overshoot = span - distance;
    this.slant = along.y;

    // The hips and the heel both move the foot's place as the hip sees it, and so swing the leg.
    for (let way = RISE; way <= LIFT; way += LIFT - RISE) {
      const move = way === RISE ? DOWN : lifting;
      const away = move.dot(along);
      swing.copy(move).addScaledVector(along, -away).divideScalar(distance);
      offsetOf(kneeRates[way], swing, hinge, down, ahead);
      overshootRates[way] = -away;
    }
    kneeRates[RISE].y += 1;

    const spanRate = (-unplanted.bend.range * sine) / (2 * span);
    const aheadRate = (thigh * shin * Math.cos(bend) - ahead * spanRate) / span;
    offsetOf(kneeRates[BEND], along, hinge, spanRate * (1 - down / span), aheadRate);
    overshootRates[BEND] = spanRate;
  }
}
