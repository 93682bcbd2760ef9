import { clamp, invertQuat, multiplyQuat, smoothstep } from '../rig/math';
import type { Pose } from '../rig/pose';
import { fromRotationVector, toRotationVector } from '../rig/rotation-vector';
import type { PlannedStrip } from './plan';

/** The step over which velocities are measured. */
export const PROBE_SECONDS = 1e-3;

/** A difference in speed dies away within this, so that a long window does not fling the limbs. */
const MOMENTUM_SECONDS = 0.5;

/** The jump at a switch, laid out like `Pose.values`, with rotations as axis times angle. */
export interface Jump {
  offset: Float64Array;
  velocity: Float64Array;
}

const turn = new Float64Array(4);

/** What has to be added to `to` to give `from`. */
export function difference(from: Pose, to: Pose): Float64Array {
  const offset = from.values.map((value, i) => value - to.values[i]);
  for (let o = 0; o < from.rotations.length; o += 4) {
    if (offset.subarray(o, o + 4).every((value) => value === 0)) continue;
    invertQuat(turn, 0, to.rotations, o);
    multiplyQuat(turn, 0, from.rotations, o, turn, 0);
    toRotationVector(offset, o, turn);
    offset[o + 3] = 0;
  }
  return offset;
}

/** The jump, from the differences at the switch and `PROBE_SECONDS` after it. */
export function jumpBetween(
  offset: Float64Array,
  later: Float64Array,
  rotationValues: number,
): Jump {
  const velocity = later.map((value, i) => (value - offset[i]) / PROBE_SECONDS);
  for (let o = 0; o < rotationValues; o += 4) {
    // A difference near half a turn can change sides between the two, which is no speed at all.
    const flipped = Math.hypot(...velocity.subarray(o, o + 3)) * PROBE_SECONDS > 1;
    if (flipped) velocity.fill(0, o, o + 3);
  }
  return { offset, velocity };
}

/**
 * Adds what is left of a jump at `time`. Its size and speed both reach 0 as the window ends.
 * `weightLeft` is the layer's weight over what it was at the switch: a jump fades with its layer.
 */
export function addJump(
  out: Pose,
  { offset, velocity }: Jump,
  strip: PlannedStrip,
  time: number,
  weightLeft: number,
): void {
  const seconds = strip.windowEnd - strip.start;
  const elapsed = clamp(time - strip.start, 0, seconds);
  const u = elapsed / seconds;
  const v = Math.min(1, elapsed / Math.min(seconds, MOMENTUM_SECONDS));
  const kept = smoothstep(Math.min(1, weightLeft));
  const a = kept * (1 - u * u * u * (10 - 15 * u + 6 * u * u));
  const b = kept * elapsed * (1 - v) ** 3 * (1 + 3 * v);
  const { values, rotations } = out;
  for (let o = 0; o < rotations.length; o += 4) {
    for (let k = 0; k < 3; k++) turn[k] = a * offset[o + k] + b * velocity[o + k];
    if (turn[0] === 0 && turn[1] === 0 && turn[2] === 0) continue;
    fromRotationVector(turn, turn, 0);
    multiplyQuat(rotations, o, turn, 0, rotations, o);
  }
  for (let i = rotations.length; i < values.length; i++)
    values[i] += a * offset[i] + b * velocity[i];
}
