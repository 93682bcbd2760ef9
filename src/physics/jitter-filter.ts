import { clamp, normalizeQuat } from '../rig/math';
import type { RigidBody } from '../rig/mmd/types';
import { RIGID } from './rigid';
import { type Snapshot, snapshotOf, snapshotOfArray } from './snapshot';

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

/**
 * Keeps Bullet's jitter off one bone. A body that leans on a joint's limit, or on another body,
 * bounces against it for ever, by a few millimetres. Jitter is motion that reverses at every
 * step. The bone ignores changes of that size, so a clean swing comes through untouched.
 * Once the character has been still for as long as a swing can last, the bone stops altogether.
 */
export class JitterFilter {
  private readonly last = new Float64Array(RIGID);
  private readonly change = new Float64Array(RIGID);
  private jitterSquared = 0;
  private readonly restSeconds: number;
  private awake = 1;

  /** A move of `length` counts as much as a turn of one radian. */
  constructor(
    { linearDamping, angularDamping }: RigidBody,
    private readonly length: number,
  ) {
    // Damping is the share of speed lost in a second, and a swing narrows at half that rate.
    const rate = Math.abs(Math.log(1 - (linearDamping + angularDamping) / 2)) / 2;
    this.restSeconds = Math.max(SOONEST_REST_SECONDS, -Math.log(LAST_OF_SWING) / rate);
  }

  /** Moves `shown` towards `simulated`, both local transforms. */
  follow(shown: Float64Array, simulated: Float64Array, stillSeconds: number): void {
    const { last, change } = this;
    let cosine = 0;
    for (let k = 0; k < 4; k++) cosine += shown[k] * simulated[k];
    if (cosine < 0) for (let k = 0; k < 4; k++) simulated[k] = -simulated[k];

    let reversal = 0;
    let gapSquared = 0;
    for (let k = 0; k < RIGID; k++) {
      const scale = k < 4 ? 2 : 1 / this.length;
      const step = scale * (simulated[k] - last[k]);
      reversal -= step * change[k];
      gapSquared += (scale * (simulated[k] - shown[k])) ** 2;
      change[k] = step;
      last[k] = simulated[k];
    }
    const jitter = Math.min(Math.max(reversal, 0), WIDEST_BAND ** 2);
    this.jitterSquared += MEMORY * (jitter - this.jitterSquared);
    const band = Math.min(BAND_PER_JITTER * Math.sqrt(this.jitterSquared), WIDEST_BAND);
    const alertness = clamp(2 - (2 * stillSeconds) / this.restSeconds, 0, 1) ** 4;
    this.awake = Math.min(this.awake + WAKING_PER_STEP, alertness);
    if (this.awake === 0 || gapSquared === 0) return;
    const creep = CREEP * Math.max(0, 1 - stillSeconds / SOONEST_REST_SECONDS) ** 2;
    const share = this.awake * Math.max(creep, 1 - band / Math.sqrt(gapSquared));
    for (let k = 0; k < RIGID; k++) shown[k] += share * (simulated[k] - shown[k]);
    normalizeQuat(shown, 0);
  }

  snapshot(): Snapshot {
    const { last, change, jitterSquared, awake } = this;
    return snapshotOf([last, change].map(snapshotOfArray), () => {
      [this.jitterSquared, this.awake] = [jitterSquared, awake];
    });
  }
}
