import { KEY_CURVE_BYTES } from '../../formats/vmd/write';
import { invertQuat, lerp, multiplyQuat } from '../../rig/math';
import { CURVE_BYTES, ease } from '../../rig/mmd/curves';
import { INTERPOLATIONS, radiansApart } from '../interpolation';
import { KeySelection } from '../key-selection';
import { fitCurve, LINEAR_CURVE } from './bezier';
import type { BoneTrack } from './samples';

/** The error allowed in one bone's own local transform. */
export interface BoneTolerance {
  units: number;
  radians: number;
  /** Whether spans get fitted curves, or stay linear. */
  isCurved: boolean;
}

const ROTATION_CURVE = 3 * CURVE_BYTES;
/** Fitting stops at this share of the tolerance, since errors add up along a limb. */
const GOOD_SHARE = 0.5;

const [undo, whole, turn] = Array.from({ length: 3 }, () => new Float64Array(4));

/** A subset of one bone's keys, each with four incoming curves, and the values that they give. */
export class BoneKeys extends KeySelection {
  /** One for each of `INTERPOLATIONS`. They share their positions. */
  readonly played: BoneTrack[];
  /** The largest error of `played` on each frame, in MMD units and in radians. */
  readonly errors: Record<'position' | 'rotation', Float32Array>;
  /** The curves of the key on each frame. */
  readonly curves: Uint8Array;
  private readonly weights: Float64Array;

  constructor(
    readonly boneTrack: BoneTrack,
    private readonly allowed: BoneTolerance,
  ) {
    const frames = boneTrack.positions.length / 3;
    super(frames);
    const positions = boneTrack.positions.slice();
    this.played = INTERPOLATIONS.map(() => ({
      ...boneTrack,
      positions,
      rotations: boneTrack.rotations.slice(),
    }));
    this.errors = { position: new Float32Array(frames), rotation: new Float32Array(frames) };
    this.curves = new Uint8Array(KEY_CURVE_BYTES * frames).map((_, i) => LINEAR_CURVE[i % 4]);
    this.weights = new Float64Array(frames);
    this.selectLongestSpans();
  }

  protected play(from: number, to: number, isTrial: boolean): boolean {
    const { boneTrack, played, errors, allowed } = this;
    for (const { positions, rotations } of played) {
      for (let k = 3 * to; k < 3 * to + 3; k++) positions[k] = boneTrack.positions[k];
      for (let k = 4 * to; k < 4 * to + 4; k++) rotations[k] = boneTrack.rotations[k];
    }
    errors.position[to] = errors.rotation[to] = 0;
    const slack = isTrial ? 1 : Number.POSITIVE_INFINITY;
    return (
      this.playRotation(from, to, slack * allowed.radians) &&
      this.playPosition(from, to, slack * allowed.units)
    );
  }

  private playRotation(from: number, to: number, most: number): boolean {
    const { weights, curves, allowed } = this;
    const q = this.boneTrack.rotations;
    invertQuat(undo, 0, q, 4 * from);
    relative(whole, q, to);
    const sine = Math.hypot(whole[0], whole[1], whole[2]);
    const radians = 2 * Math.atan2(sine, whole[3]);
    // A curve only changes the timing along the arc, so it cannot fix an error off the arc.
    for (let frame = from + 1; frame < to; frame++) {
      relative(turn, q, frame);
      const along = (turn[0] * whole[0] + turn[1] * whole[1] + turn[2] * whole[2]) / sine || 0;
      if (4 * (turn[0] ** 2 + turn[1] ** 2 + turn[2] ** 2 - along ** 2) > most ** 2) return false;
      weights[frame - from] = (2 * Math.atan2(along, turn[3])) / radians;
    }
    const curve = KEY_CURVE_BYTES * to + ROTATION_CURVE;
    if (!this.shape(curve, to - from, radians, allowed.radians, most)) return false;
    for (let frame = from + 1; frame < to; frame++) {
      const weight = ease(curves, curve, (frame - from) / (to - from));
      let error = 0;
      for (let way = 0; way < INTERPOLATIONS.length; way++) {
        const played = this.played[way].rotations;
        INTERPOLATIONS[way](played, 4 * frame, q, 4 * from, 4 * to, weight);
        error = Math.max(error, radiansApart(played, q, 4 * frame));
      }
      this.errors.rotation[frame] = error;
      if (error > most) return false;
    }
    return true;
  }

  private playPosition(from: number, to: number, most: number): boolean {
    const { weights, curves, allowed } = this;
    const [p, played] = [this.boneTrack.positions, this.played[0].positions];
    const curve = KEY_CURVE_BYTES * to;
    for (let k = 0; k < 3; k++) {
      const [start, distance] = [p[3 * from + k], p[3 * to + k] - p[3 * from + k]];
      for (let i = 1; i < to - from; i++) weights[i] = (p[3 * (from + i) + k] - start) / distance;
      if (!this.shape(curve + CURVE_BYTES * k, to - from, Math.abs(distance), allowed.units, most))
        return false;
    }
    for (let frame = from + 1; frame < to; frame++) {
      let squared = 0;
      for (let k = 0; k < 3; k++) {
        const weight = ease(curves, curve + CURVE_BYTES * k, (frame - from) / (to - from));
        played[3 * frame + k] = lerp(p[3 * from + k], p[3 * to + k], weight);
        squared += (played[3 * frame + k] - p[3 * frame + k]) ** 2;
      }
      this.errors.position[frame] = Math.sqrt(squared);
      if (this.errors.position[frame] > most) return false;
    }
    return true;
  }

  /** Fits one curve to `weights`, for a change of `size`. False if none can stay within `most`. */
  private shape(curve: number, span: number, size: number, allowed: number, most: number): boolean {
    const { weights, curves } = this;
    if (!this.allowed.isCurved || size <= GOOD_SHARE * allowed) {
      curves.set(LINEAR_CURVE, curve);
      return true;
    }
    // A VMD curve is monotonic, and stays between its keys.
    const margin = most / size;
    for (let i = 1, highest = -margin; i < span; i++) {
      highest = Math.max(highest, weights[i]);
      if (weights[i] < -margin || highest > 1 + margin || highest - weights[i] > 2 * margin)
        return false;
    }
    fitCurve(curves, curve, weights, span, (GOOD_SHARE * allowed) / size);
    return true;
  }
}

/** The shortest rotation from the span's first key, whose inverse is in `undo`, to a frame. */
function relative(out: Float64Array, rotations: Float32Array, frame: number): void {
  multiplyQuat(out, 0, undo, 0, rotations, 4 * frame);
  if (out[3] < 0) for (let k = 0; k < 4; k++) out[k] = -out[k];
}
