import { normalizeQuat } from '../core/math';
import type { World } from '../core/world';
import { between, compose, extend, RIGID } from './rigid';

/** No dancer changes speed by 5 m/s, or spin by 24 rad/s, within one step. */
const JUMP_METRES = 0.08;
const JUMP_COSINE = Math.cos(0.4 / 2);
/** A jump in a clip of 24 frames a second spreads over this many steps. Any longer is just speed. */
const LONGEST_JUMP_STEPS = 4;
const CATCH_UP = 0.2;

/**
 * Where every entry of a `World` is and was, as rigid transforms in metres. At a cut it splits a
 * step's motion in two: going on as before, which physics feels, and a jump, which it must not.
 */
export class Trail {
  now: Float64Array;
  /** A step ago, moved along by any jump since. */
  before: Float64Array;
  /** What a cut moved each entry by. Valid after `follow` has returned true. */
  readonly jumps: Float64Array;
  private older: Float64Array;
  private readonly expected = new Float64Array(RIGID);
  private jumpSteps = 0;

  /** Only the jumps of `anchors` are noticed unannounced. */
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

  /** Takes a step to `world`, and says whether it was a cut. */
  follow(world: World, isCut: boolean): boolean {
    const spare = this.older;
    this.older = this.before;
    this.before = this.now;
    this.now = spare;
    this.record(world);
    const hasJumped = isCut || this.hasJumped();
    this.jumpSteps = hasJumped ? this.jumpSteps + 1 : 0;
    if (hasJumped) this.absorb(!isCut && this.jumpSteps > LONGEST_JUMP_STEPS ? CATCH_UP : 0);
    return hasJumped;
  }

  private record({ rotations, matrices }: World): void {
    const { now } = this;
    for (let entry = 0, o = 0; o < now.length; entry++, o += RIGID) {
      for (let k = 0; k < 4; k++) now[o + k] = rotations[4 * entry + k];
      for (let k = 0; k < 3; k++) now[o + 4 + k] = matrices[16 * entry + 12 + k];
    }
  }

  private hasJumped(): boolean {
    const { older, before, now, expected, anchors } = this;
    for (let i = 0; i < anchors.length; i++) {
      const o = RIGID * anchors[i];
      extend(expected, 0, older, o, before, o);
      let cosine = 0;
      let squared = 0;
      for (let k = 0; k < 4; k++) cosine += expected[k] * now[o + k];
      for (let k = 4; k < RIGID; k++) squared += (expected[k] - now[o + k]) ** 2;
      if (squared > JUMP_METRES ** 2 || Math.abs(cosine) < JUMP_COSINE) return true;
    }
    return false;
  }

  /** `felt` is the share of the surprise that physics is left to deal with. */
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
