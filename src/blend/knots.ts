import { EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import { clamp } from '../rig/math';

/** The ground path at one time. */
export interface Knot {
  time: number;
  x: number;
  z: number;
  /** Where velocity alone has taken the root, before absolute strips pull at it. */
  freeX: number;
  freeZ: number;
  /** The total weight of those strips. */
  absolute: number;
}

export function createKnot(): Knot {
  return { time: 0, x: 0, z: 0, freeX: 0, freeZ: 0, absolute: 0 };
}

/** Steps a second at which the path is summed while weights are changing. */
export const KNOT_RATE = 120;

const WIDTH = 6;

/**
 * Knots in time order, in stretches that each go on at `KNOT_RATE` from their first. A long timeline
 * has a million, so they are plain numbers, and finding one touches no other.
 */
export class Knots {
  private readonly values: number[] = [];
  private readonly stretchTimes: number[] = [];
  private readonly stretchFirsts: number[] = [];

  get count(): number {
    return this.values.length / WIDTH;
  }

  /** Adds the first knot of a stretch. */
  begin(knot: Knot): void {
    this.stretchTimes.push(knot.time);
    this.stretchFirsts.push(this.count);
    this.add(knot);
  }

  add({ time, x, z, freeX, freeZ, absolute }: Knot): void {
    this.values.push(time, x, z, freeX, freeZ, absolute);
  }

  /** Copies out the last knot at or before `time`, or else the first. */
  at(out: Knot, time: number): Knot {
    const { stretchTimes, stretchFirsts } = this;
    const nudged = time + EPSILON_SECONDS;
    const stretch = Math.max(0, indexAtOrBefore(stretchTimes, nudged));
    const first = stretchFirsts[stretch];
    const end = stretch + 1 < stretchFirsts.length ? stretchFirsts[stretch + 1] : this.count;
    const steps = Math.floor((nudged - stretchTimes[stretch]) * KNOT_RATE);
    return this.read(out, clamp(first + steps, first, end - 1));
  }

  last(out: Knot): Knot {
    return this.read(out, this.count - 1);
  }

  private read(out: Knot, index: number): Knot {
    const { values } = this;
    const o = WIDTH * index;
    out.time = values[o];
    out.x = values[o + 1];
    out.z = values[o + 2];
    out.freeX = values[o + 3];
    out.freeZ = values[o + 4];
    out.absolute = values[o + 5];
    return out;
  }
}
