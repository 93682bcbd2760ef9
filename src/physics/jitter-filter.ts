import { clamp, normalizeQuat } from '../rig/math';
import type { RigidBody } from '../rig/mmd/types';
import { RIGID } from './rigid';
import { type Snapshot, snapshotOfArray } from './snapshot';

/** How quickly the measure of jitter follows, per step. */
const MEMORY = 0.03;
const BAND_PER_JITTER = 4;
/** In radians. No bone is ever further than this from its body. */
const WIDEST_BAND = 0.12;
/** The share of the way that a bone still goes, each step, within its body's jitter. */
const CREEP = 0.15;
/** A swing is over when this much of it is left. Heavy damping makes hair slow to fall. */
const LAST_OF_SWING = 0.02;
const SOONEST_REST_SECONDS = 3;
const WAKING_PER_STEP = 0.05;

/** Where a bone's numbers are in its part of the state: two rigid transforms, then single ones. */
const LAST = 0;
const CHANGE = RIGID;
const JITTER_SQUARED = 2 * RIGID;
const AWAKE = JITTER_SQUARED + 1;
const REST_SECONDS = AWAKE + 1;
const PER_LENGTH = REST_SECONDS + 1;
const STRIDE = PER_LENGTH + 1;

/**
 * Keeps Bullet's jitter off bones. A body that leans on a joint's limit, or on another body,
 * bounces against it for ever, by a few millimetres. Jitter is motion that reverses at every
 * step. A bone ignores changes of that size, so a clean swing comes through untouched.
 * Once the character has been still for as long as a swing can last, the bone stops altogether.
 */
export class JitterFilter {
  /** One array for all bones, since Bullet's step leaves none of it in the processor's cache. */
  private readonly state: Float64Array;

  /** For each bone, a move of `length` counts as much as a turn of one radian. */
  constructor(bones: readonly { body: RigidBody; length: number }[]) {
    this.state = new Float64Array(STRIDE * bones.length);
    for (const [bone, { body, length }] of bones.entries()) {
      // Damping is the share of speed lost in a second, and a swing narrows at half that rate.
      const rate = Math.abs(Math.log(1 - (body.linearDamping + body.angularDamping) / 2)) / 2;
      const o = STRIDE * bone;
      this.state[o + AWAKE] = 1;
      this.state[o + REST_SECONDS] = Math.max(
        SOONEST_REST_SECONDS,
        -Math.log(LAST_OF_SWING) / rate,
      );
      this.state[o + PER_LENGTH] = 1 / length;
    }
  }

  /** Moves `shown` towards `simulated`, both local transforms of one of the bones. */
  follow(bone: number, shown: Float64Array, simulated: Float64Array, stillSeconds: number): void {
    const { state } = this;
    const o = STRIDE * bone;
    let cosine = 0;
    for (let k = 0; k < 4; k++) cosine += shown[k] * simulated[k];
    if (cosine < 0) for (let k = 0; k < 4; k++) simulated[k] = -simulated[k];

    let reversal = 0;
    let gapSquared = 0;
    for (let k = 0; k < RIGID; k++) {
      const scale = k < 4 ? 2 : state[o + PER_LENGTH];
      const step = scale * (simulated[k] - state[o + LAST + k]);
      reversal -= step * state[o + CHANGE + k];
      gapSquared += (scale * (simulated[k] - shown[k])) ** 2;
      state[o + CHANGE + k] = step;
      state[o + LAST + k] = simulated[k];
    }
    const jitter = Math.min(Math.max(reversal, 0), WIDEST_BAND ** 2);
    state[o + JITTER_SQUARED] += MEMORY * (jitter - state[o + JITTER_SQUARED]);
    const band = Math.min(BAND_PER_JITTER * Math.sqrt(state[o + JITTER_SQUARED]), WIDEST_BAND);
    const unrest = clamp(2 - (2 * stillSeconds) / state[o + REST_SECONDS], 0, 1);
    const awake = Math.min(state[o + AWAKE] + WAKING_PER_STEP, unrest < 1 ? unrest ** 4 : 1);
    state[o + AWAKE] = awake;
    if (awake === 0 || gapSquared === 0) return;
    const creep = CREEP * Math.max(0, 1 - stillSeconds / SOONEST_REST_SECONDS) ** 2;
    const share = awake * Math.max(creep, 1 - band / Math.sqrt(gapSquared));
    for (let k = 0; k < RIGID; k++) shown[k] += share * (simulated[k] - shown[k]);
    normalizeQuat(shown, 0);
  }

  snapshot(): Snapshot {
    return snapshotOfArray(this.state);
  }
}
