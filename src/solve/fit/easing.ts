import type { BandedSystem } from '../banded';
import type { FreeLink } from './linkage';

/** Each time that a jolt is found, a change of speed there costs this many times more. */
const STIFFER = 6;
/** A change is still felt this many of its ease times away. */
const FELT = 3.5;

/**
 * The cost of a change itself: its size, its speed and its acceleration, weighed as in a critically
 * damped spring, so that it eases in and out with no overshoot.
 */
export class Easing {
  /** How many frames away a change is still felt. */
  readonly reach: number;
  /** For each link, what a unit of size, of speed and of acceleration costs. */
  private readonly costs: { size: number; speed: number; bend: number }[];
  /** The factor on acceleration at frame i is at i + 1. It is 0 on a frame that lacks a neighbour. */
  private readonly stiffness: Float64Array;

  constructor(
    private readonly length: number,
    rate: number,
    links: readonly FreeLink[],
  ) {
    this.reach = Math.ceil(FELT * rate * Math.max(...links.map(({ easeSeconds }) => easeSeconds)));
    this.costs = links.map(({ lever, easeSeconds }) => {
      const [size, squared] = [lever ** 2, (easeSeconds * rate) ** 2];
      return { size, speed: 2 * size * squared, bend: size * squared ** 2 };
    });
    this.stiffness = new Float64Array(length + 2).fill(1, 2, length);
  }

  /** Makes the change smoother around some frames. */
  stiffen(frames: readonly number[]): void {
    const around = new Set(frames.flatMap((frame) => [-2, -1, 0, 1, 2].map((o) => frame + o)));
    for (const frame of around) {
      if (frame > 0 && frame < this.length) this.stiffness[frame + 1] *= STIFFER;
    }
  }

  /** Adds Newton's step for the frames from `first` to `last`, with all others held. */
  addTo(system: BandedSystem, values: Float64Array, first: number, last: number): void {
    const { length, costs, stiffness } = this;
    const count = costs.length;
    for (let frame = first; frame <= last; frame++) {
      for (let k = 0; k < count; k++) {
        const { size, speed, bend } = costs[k];
        const before = bend * stiffness[frame];
        const here = bend * stiffness[frame + 1];
        const after = bend * stiffness[frame + 2];
        const back = frame > 0 ? speed : 0;
        const on = frame < length - 1 ? speed : 0;
        const own = size + back + on + before + 4 * here + after;
        const previous = -back - 2 * (before + here);
        const next = -on - 2 * (here + after);
        const o = count * frame + k;
        let pull = own * values[o];
        if (frame > 0) pull += previous * values[o - count];
        if (frame > 1) pull += before * values[o - 2 * count];
        if (frame < length - 1) pull += next * values[o + count];
        if (frame < length - 2) pull += after * values[o + 2 * count];
        const row = o - count * first;
        system.values[row] -= pull;
        system.add(row, row, own);
        if (frame > first) system.add(row, row - count, previous);
        if (frame > first + 1) system.add(row, row - 2 * count, before);
      }
    }
  }
}
