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

/** Fitting stops at this share of the tolerance, since errors add up along a limb. */
const GOOD_SHARE = 0.5;

const [undo, whole, turn] = Array.from({ length: 3 }, () => new Float64Array(4));

/** The fractions of the way at each frame of a span. It grows to the longest span so far. */
let weights = new Float64Array(0);

/** A subset of one bone's keys, each with its incoming curves, and the values that they give. */
export class BoneKeys extends KeySelection {
  /** What the keys give at the frame of the last `seek`, under each of `INTERPOLATIONS`. */
  readonly played: BoneTrack[];
  /** The largest error of the keys on each frame, in MMD units and in radians. */
  readonly errors: Record<'position' | 'rotation', Float32Array>;
  /** For each frame, the curves of its key: X, Y and Z if the bone moves, and then its rotation. */
  private readonly curves: Uint8Array;
  private readonly moves: boolean;
  private readonly stride: number;
  /** The keys around the frame of the last `seek`. */
  private from = 0;
  private to = -1;

  constructor(
    readonly boneTrack: BoneTrack,
    private readonly allowed: BoneTolerance,
  ) {
    const frames = boneTrack.rotations.length / 4;
    super(frames);
    const positions = boneTrack.positions.slice(0, 3);
    this.played = INTERPOLATIONS.map(() => ({
      ...boneTrack,
      positions,
      rotations: new Float32Array(4),
    }));
    this.moves = boneTrack.positions.length > 3;
    this.errors = {
      position: new Float32Array(this.moves ? frames : 0),
      rotation: new Float32Array(frames),
    };
    this.stride = this.moves ? KEY_CURVE_BYTES : CURVE_BYTES;
    this.curves = new Uint8Array(this.stride * frames);
    this.selectLongestSpans();
  }

  /** Makes a frame a key. */
  cut(frame: number): void {
    const { kept } = this;
    if (kept[frame]) return;
    const [from, to] = [kept.lastIndexOf(1, frame), kept.indexOf(1, frame)];
    kept[frame] = 1;
    this.play(from, frame, false);
    this.play(frame, to, false);
  }

  /** Fills in `played`. */
  seek(frame: number): void {
    const { kept, played } = this;
    if (kept[frame]) {
      const { positions, rotations } = this.boneTrack;
      for (let k = 0; this.moves && k < 3; k++) played[0].positions[k] = positions[3 * frame + k];
      for (const way of played)
        for (let k = 0; k < 4; k++) way.rotations[k] = rotations[4 * frame + k];
      return;
    }
    if (frame < this.from || frame > this.to) {
      for (this.from = frame; !kept[this.from]; ) this.from--;
      for (this.to = frame; !kept[this.to]; ) this.to++;
    }
    this.turn(frame, this.from, this.to);
    if (this.moves) this.slide(frame, this.from, this.to);
  }

  /** The four curves of each of the keys at `frames`. The first has no span before it. */
  curvesAt(frames: Uint32Array): Uint8Array {
    const { curves, stride } = this;
    const out = new Uint8Array(KEY_CURVE_BYTES * frames.length);
    for (let i = 0; i < out.length; i++) out[i] = LINEAR_CURVE[i % CURVE_BYTES];
    for (let key = 1; key < frames.length; key++) {
      const to = KEY_CURVE_BYTES * (key + 1) - stride;
      for (let k = 0; k < stride; k++) out[to + k] = curves[stride * frames[key] + k];
    }
    return out;
  }

  protected play(from: number, to: number, isTrial: boolean): boolean {
    const { errors, allowed, moves } = this;
    this.to = -1;
    if (weights.length < to - from) weights = new Float64Array(2 * (to - from));
    errors.rotation[to] = 0;
    if (moves) errors.position[to] = 0;
    const slack = isTrial ? 1 : Number.POSITIVE_INFINITY;
    return (
      this.playRotation(from, to, slack * allowed.radians) &&
      (!moves || this.playPosition(from, to, slack * allowed.units))
    );
  }

  private rotationCurve(frame: number): number {
    return this.stride * (frame + 1) - CURVE_BYTES;
  }

  /** Interpolates the rotations of `played`. */
  private turn(frame: number, from: number, to: number): void {
    const { rotations } = this.boneTrack;
    const weight = ease(this.curves, this.rotationCurve(to), (frame - from) / (to - from));
    for (let way = 0; way < INTERPOLATIONS.length; way++)
      INTERPOLATIONS[way](this.played[way].rotations, 0, rotations, 4 * from, 4 * to, weight);
  }

  /** Interpolates the position of `played`. */
  private slide(frame: number, from: number, to: number): void {
    const p = this.boneTrack.positions;
    for (let k = 0; k < 3; k++) {
      const curve = KEY_CURVE_BYTES * to + CURVE_BYTES * k;
      const weight = ease(this.curves, curve, (frame - from) / (to - from));
      this.played[0].positions[k] = lerp(p[3 * from + k], p[3 * to + k], weight);
    }
  }

  private playRotation(from: number, to: number, most: number): boolean {
    const { allowed, played } = this;
    const q = this.boneTrack.rotations;
    invertQuat(undo, 0, q, 4 * from);
    relative(whole, q, to);
    const sine = Math.sqrt(whole[0] ** 2 + whole[1] ** 2 + whole[2] ** 2);
    const radians = 2 * Math.atan2(sine, whole[3]);
    // A curve only changes the timing along the arc, so it cannot fix an error off the arc.
    for (let frame = from + 1; frame < to; frame++) {
      relative(turn, q, frame);
      const along = (turn[0] * whole[0] + turn[1] * whole[1] + turn[2] * whole[2]) / sine || 0;
      if (4 * (turn[0] ** 2 + turn[1] ** 2 + turn[2] ** 2 - along ** 2) > most ** 2) return false;
      weights[frame - from] = (2 * Math.atan2(along, turn[3])) / radians;
    }
    if (!this.shape(this.rotationCurve(to), to - from, radians, allowed.radians, most))
      return false;
    for (let frame = from + 1; frame < to; frame++) {
      this.turn(frame, from, to);
      let error = 0;
      for (let way = 0; way < played.length; way++)
        error = Math.max(error, radiansApart(played[way].rotations, q, 0, 4 * frame));
      this.errors.rotation[frame] = error;
      if (error > most) return false;
    }
    return true;
  }

  private playPosition(from: number, to: number, most: number): boolean {
    const { allowed } = this;
    const [p, played] = [this.boneTrack.positions, this.played[0].positions];
    const curve = KEY_CURVE_BYTES * to;
    for (let k = 0; k < 3; k++) {
      const [start, distance] = [p[3 * from + k], p[3 * to + k] - p[3 * from + k]];
      for (let i = 1; i < to - from; i++) weights[i] = (p[3 * (from + i) + k] - start) / distance;
      if (!this.shape(curve + CURVE_BYTES * k, to - from, Math.abs(distance), allowed.units, most))
        return false;
    }
    for (let frame = from + 1; frame < to; frame++) {
      this.slide(frame, from, to);
      let squared = 0;
      for (let k = 0; k < 3; k++) squared += (played[k] - p[3 * frame + k]) ** 2;
      this.errors.position[frame] = Math.sqrt(squared);
      if (this.errors.position[frame] > most) return false;
    }
    return true;
  }

  /** Fits one curve to `weights`, for a change of `size`. False if none can stay within `most`. */
  private shape(curve: number, span: number, size: number, allowed: number, most: number): boolean {
    const { curves } = this;
    if (!this.allowed.isCurved || size <= GOOD_SHARE * allowed) {
      for (let k = 0; k < CURVE_BYTES; k++) curves[curve + k] = LINEAR_CURVE[k];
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
