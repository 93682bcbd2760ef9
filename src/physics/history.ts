import { lerp, normalizeQuat } from '../rig/math';
import type { World } from '../rig/world';
import { between, compose, extend, RIGID } from './rigid';
import { type Snapshot, snapshotOf, snapshotOfArray } from './snapshot';

/** No dancer changes speed by 5 m/s, or spin by 24 rad/s, within one step. */
const JUMP_METRES = 0.08;
const JUMP_RADIANS = 0.4;
/** A cut may change speed as well as place. Physics is brought up to the new speed over this long. */
const EASE_STEPS = 30;
const FIRST_FELT = 0.04;
/** As shares of a jump: too small a change of speed to ease, and too large to be one at all. */
const SLIGHT = 0.08;
const ANOTHER_JUMP = 2;

/**
 * Where every entry of a `World` is and was, as rigid transforms in metres. At a cut it splits a
 * step's motion in two: the extrapolated motion, which swings the hair, and a jump, which must not.
 */
export class MotionHistory {
  now: Float64Array;
  /** A step ago, moved along by any jump since. */
  before: Float64Array;
  /** What a cut moved each entry by. Valid after `follow` has returned true. */
  readonly jumps: Float64Array;
  private older: Float64Array;
  private readonly expected = new Float64Array(RIGID);
  private stepsSinceCut = Infinity;

  /** A jump that `follow` is not told of is detected on `anchors` alone. */
  constructor(
    world: World,
    private readonly anchors: readonly number[],
  ) {
    this.now = new Float64Array((RIGID * world.rotations.length) / 4);
    this.record(world);
    this.before = this.now.slice();
    this.older = this.now.slice();
    this.jumps = this.now.slice();
  }

  /** Takes a step to `world`, and returns whether part of it is a jump, which `jumps` then holds. */
  follow(world: World, isCut: boolean): boolean {
    const spare = this.older;
    this.older = this.before;
    this.before = this.now;
    this.now = spare;
    this.record(world);
    const deviation = this.deviation();
    const isEasing = this.stepsSinceCut < EASE_STEPS;
    if (isCut || deviation > (isEasing ? ANOTHER_JUMP : 1)) this.stepsSinceCut = 0;
    else this.stepsSinceCut += deviation < SLIGHT ? Infinity : 1;
    if (this.stepsSinceCut >= EASE_STEPS) return false;
    const eased = this.stepsSinceCut / EASE_STEPS;
    this.absorb(eased > 0 ? lerp(FIRST_FELT, 1, eased ** 3) : 0);
    return true;
  }

  snapshot(): Snapshot {
    const { now, before, older, stepsSinceCut } = this;
    return snapshotOf([now, before].map(snapshotOfArray), () => {
      [this.now, this.before, this.older] = [now, before, older];
      this.stepsSinceCut = stepsSinceCut;
    });
  }

  private record({ rotations, matrices }: World): void {
    const { now } = this;
    for (let entry = 0, o = 0; o < now.length; entry++, o += RIGID) {
      for (let k = 0; k < 4; k++) now[o + k] = rotations[4 * entry + k];
      for (let k = 0; k < 3; k++) now[o + 4 + k] = matrices[16 * entry + 12 + k];
    }
  }

  /** How far the anchors are from where they were heading, where 1 is a jump. */
  private deviation(): number {
    const { older, before, now, expected, anchors } = this;
    let most = 0;
    for (let i = 0; i < anchors.length; i++) {
      const o = RIGID * anchors[i];
      extend(expected, 0, older, o, before, o);
      let cosine = 0;
      let squared = 0;
      for (let k = 0; k < 4; k++) cosine += expected[k] * now[o + k];
      for (let k = 4; k < RIGID; k++) squared += (expected[k] - now[o + k]) ** 2;
      const radians = 2 * Math.acos(Math.min(1, Math.abs(cosine)));
      most = Math.max(most, Math.sqrt(squared) / JUMP_METRES, radians / JUMP_RADIANS);
    }
    return most;
  }

  /** `felt` is the share of the deviation that physics responds to. */
  private absorb(felt: number): void {
    const { older, before, now, expected, jumps } = this;
    for (let o = 0; o < now.length; o += RIGID) {
      extend(expected, 0, older, o, before, o);
      let cosine = 0;
      for (let k = 0; k < 4; k++) cosine += expected[k] * now[o + k];
      for (let k = 0; k < RIGID; k++) {
        expected[k] += felt * ((k < 4 && cosine < 0 ? -1 : 1) * now[o + k] - expected[k]);
      }
      normalizeQuat(expected, 0);
      between(jumps, o, expected, 0, now, o);
      normalizeQuat(jumps, o);
      compose(before, o, jumps, o, before, o);
    }
  }
}
