import { EPSILON_SECONDS, indexAtOrBefore } from '../time';

/** The ground path at one time. */
export interface Knot {
  time: number;
  x: number;
  z: number;
  /** Where velocity alone has taken the root, before absolute strips pull at it. */
  freeX: number;
  freeZ: number;
  /** The total share of those strips. */
  absolute: number;
  /** The greatest share that strips have had so far. */
  begun: number;
}

export function createKnot(): Knot {
  return { time: 0, x: 0, z: 0, freeX: 0, freeZ: 0, absolute: 0, begun: 0 };
}

const WIDTH = 6;
const BLOCK = 32;

/** Knots in time order. A long timeline has a million, so they are kept as runs of plain numbers. */
export class Knots {
  private readonly times: number[] = [];
  /** The first time of each block of knots. Searching these first touches far less memory. */
  private readonly blockTimes: number[] = [];
  private readonly values: number[] = [];

  get count(): number {
    return this.times.length;
  }

  add({ time, x, z, freeX, freeZ, absolute, begun }: Knot): void {
    if (this.count % BLOCK === 0) this.blockTimes.push(time);
    this.times.push(time);
    this.values.push(x, z, freeX, freeZ, absolute, begun);
  }

  /** Copies out the last knot at or before `time`, or else the first. */
  at(out: Knot, time: number): Knot {
    const { times } = this;
    const nudged = time + EPSILON_SECONDS;
    let index = BLOCK * Math.max(0, indexAtOrBefore(this.blockTimes, nudged));
    while (index + 1 < times.length && times[index + 1] <= nudged) index++;
    return this.read(out, index);
  }

  last(out: Knot): Knot {
    return this.read(out, this.count - 1);
  }

  private read(out: Knot, index: number): Knot {
    const { times, values } = this;
    const o = WIDTH * index;
    out.time = times[index];
    out.x = values[o];
    out.z = values[o + 1];
    out.freeX = values[o + 2];
    out.freeZ = values[o + 3];
    out.absolute = values[o + 4];
    out.begun = values[o + 5];
    return out;
  }
}
