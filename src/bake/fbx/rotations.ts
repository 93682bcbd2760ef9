import { type EulerOrder, nearestAngles, ORDERS, tiltSine } from '../../formats/euler';
import type { FbxCurves } from '../../formats/fbx/write/scene';
import type { Track } from '../../rig/clip';
import { DEGREE, lerp, multiplyQuat, type Vec3 } from '../../rig/math';
import { type Interpolation, radiansApart, slerp } from '../interpolation';

/** FBX stores rotations as Euler angles, and its SDK interpolates each angle on its own. */

/** X acts first and Z last. FBX calls this XYZ, and it is what most files have. */
export const USUAL_ORDER: EulerOrder = [2, 1, 0];

/** A node keeps the usual order while its middle angle stays within 60°. */
const SAFE_SINE = Math.sin(60 * DEGREE);

/** No angle changes more from one key to the next. three.js misreads a step of 180°. */
const WIDEST_STEP = 90 * DEGREE;

/** A frame is halved no more often than this. */
const MOST_HALVINGS = 8;

/** Where a span is tested. A curve that passes gimbal lock may be right in the very middle. */
const PROBES = [0.25, 0.5, 0.75];

/** The order that keeps all of a node's rotations, which are runs of quaternions, from gimbal lock. */
export function chooseOrder(runs: ArrayLike<number>[]): EulerOrder {
  const peakOf = (order: EulerOrder): number => {
    let peak = 0;
    for (const run of runs) {
      for (let o = 0; o < run.length; o += 4)
        peak = Math.max(peak, Math.abs(tiltSine(run, o, order)));
    }
    return peak;
  };
  if (peakOf(USUAL_ORDER) < SAFE_SINE) return USUAL_ORDER;
  const peaks = ORDERS.map(peakOf);
  return ORDERS[peaks.indexOf(Math.min(...peaks))];
}

/** Degrees about X, Y and Z, from radians that are arranged by `order`. */
export function toDegrees(angles: Vec3, order: EulerOrder): Vec3 {
  const about = (axis: number): number => angles[order.indexOf(axis)] / DEGREE;
  return [about(0), about(1), about(2)];
}

interface EulerKey {
  time: number;
  angles: Vec3;
}

/**
 * A rotation track that is keyed on every frame, as continuous Euler angles. Where those would leave
 * the arc between two frames by more than `allowedRadians`, it has keys in between.
 */
export class EulerTrack {
  /** 3 for each frame. */
  private readonly angles: Float64Array;
  /** The keys between a frame and the one before it, by frame. */
  private readonly leadIns = new Map<number, EulerKey[]>();

  /** The first key's angles are those nearest to `rest`. */
  constructor(
    private readonly track: Track,
    private readonly order: EulerOrder,
    rest: Vec3,
    private readonly allowedRadians: number,
  ) {
    const { times, values } = track;
    this.angles = new Float64Array(3 * times.length);
    let angles = nearestAngles(rest, values, 0, order);
    this.angles.set(angles);
    for (let frame = 1; frame < times.length; frame++) {
      const keys = this.follow(frame, angles, 0, 1);
      ({ angles } = keys[keys.length - 1]);
      for (let k = 0; k < 3; k++) this.angles[3 * frame + k] = angles[k];
      if (keys.length > 1) this.leadIns.set(frame, keys.slice(0, -1));
    }
  }

  /** How the SDK plays the span between two frames. One that is too wide holds, and so fails. */
  readonly interpolation: Interpolation = (out, o, _, from, to, t) => {
    const a = this.anglesAt(from / 4);
    const b = this.anglesAt(to / 4);
    mixAngles(out, o, a, b, widestStep(a, b) > WIDEST_STEP ? 0 : t, this.order);
  };

  /** The curves with keys at `kept`, which are some of the frames' times, and between neighbouring ones. */
  curvesAt(kept: Float64Array): FbxCurves {
    const { times: all, target } = this.track;
    const [times, values]: number[][] = [[], []];
    const add = (time: number, angles: Vec3): void => {
      const degrees = toDegrees(angles, this.order);
      times.push(time);
      values.push(degrees[0], degrees[1], degrees[2]);
    };
    for (let frame = 0, key = 0; key < kept.length && frame < all.length; frame++) {
      if (all[frame] !== kept[key]) continue;
      const leadIn = kept[key - 1] === all[frame - 1] ? this.leadIns.get(frame) : undefined;
      if (leadIn) for (const { time, angles } of leadIn) add(time, angles);
      add(kept[key++], this.anglesAt(frame));
    }
    return {
      channel: 'rotation',
      target,
      times: times.length === kept.length ? kept : new Float64Array(times),
      values: new Float32Array(values),
    };
  }

  private anglesAt(frame: number): Vec3 {
    const { angles } = this;
    return [angles[3 * frame], angles[3 * frame + 1], angles[3 * frame + 2]];
  }

  /** The keys that follow part of the arc that arrives at `frame`, from the angles `start`. */
  private follow(frame: number, start: Vec3, from: number, to: number): EulerKey[] {
    const { times, values } = this.track;
    const onArc = (t: number): Float32Array => {
      slerp(exact, 0, values, 4 * frame - 4, 4 * frame, t);
      return exact;
    };
    const angles = nearestAngles(start, onArc(to), 0, this.order);
    const strays = (t: number): boolean => {
      mixAngles(played, 0, start, angles, t, this.order);
      return radiansApart(played, onArc(lerp(from, to, t)), 0) > this.allowedRadians;
    };
    const step = widestStep(start, angles);
    // The two paths part by less than the square of the step, which spares most spans the test.
    const isWrong = step > WIDEST_STEP || (step ** 2 > this.allowedRadians && PROBES.some(strays));
    if (!isWrong || to - from <= 2 ** -MOST_HALVINGS)
      return [{ time: to === 1 ? times[frame] : lerp(times[frame - 1], times[frame], to), angles }];
    const half = (from + to) / 2;
    const early = this.follow(frame, start, from, half);
    return [...early, ...this.follow(frame, early[early.length - 1].angles, half, to)];
  }
}

const [exact, played] = [new Float32Array(4), new Float32Array(4)];
const [product, factor] = [new Float64Array(4), new Float64Array(4)];

function widestStep(a: Vec3, b: Vec3): number {
  return Math.max(Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1]), Math.abs(b[2] - a[2]));
}

/** Writes the rotation whose angles lie at `t` from `a` to `b`. */
function mixAngles(
  out: Float32Array,
  o: number,
  a: Vec3,
  b: Vec3,
  t: number,
  order: EulerOrder,
): void {
  product.fill(0)[3] = 1;
  for (let k = 0; k < 3; k++) {
    const half = lerp(a[k], b[k], t) / 2;
    factor.fill(0)[3] = Math.cos(half);
    factor[order[k]] = Math.sin(half);
    multiplyQuat(product, 0, product, 0, factor, 0);
  }
  for (let k = 0; k < 4; k++) out[o + k] = product[k];
}
