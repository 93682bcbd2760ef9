import type { BandedSystem } from './banded';

/** Each time that a jolt is found, a change of speed there costs this many times more. */
const STIFFER = 8;

/**
 * The cost of a change itself: its size, its speed and its acceleration, weighed as in a critically
 * damped spring, so that it eases in and out with no overshoot.
 */
export class Easing {
  /** How many frames away a change is still felt. */
  readonly reach: number;
  private readonly speed: number;
  /** The cost of acceleration at each frame, with a 0 for a frame that lacks a neighbour. */
  private readonly bend: Float64Array;

  constructor(
    private readonly length: number,
    easeFrames: number,
    private readonly levers: Float64Array,
  ) {
    this.reach = Math.ceil(3.5 * easeFrames);
    this.speed = 2 * easeFrames ** 2;
    // Frame i is at i + 1.
    this.bend = new Float64Array(length + 2).fill(easeFrames ** 4, 2, length);
  }

  /** Makes the change smoother around some frames. */
  stiffen(frames: readonly number[]): void {
    const around = new Set(frames.flatMap((frame) => [-2, -1, 0, 1, 2].map((o) => frame + o)));
    for (const frame of around)
      if (frame > 0 && frame < this.length) this.bend[frame + 1] *= STIFFER;
  }

  /** Adds Newton's step for the frames from `first` to `last`, with all others held. */
  addTo(system: BandedSystem, values: Float64Array, first: number, last: number): void {
    const { length, levers, bend } = this;
    const count = levers.length;
    for (let frame = first; frame <= last; frame++) {
      const [before, here, after] = [bend[frame], bend[frame + 1], bend[frame + 2]];
      const back = frame > 0 ? this.speed : 0;
      const on = frame < length - 1 ? this.speed : 0;
      const own = 1 + back + on + before + 4 * here + after;
      const previous = -back - 2 * (before + here);
      const next = -on - 2 * (here + after);
      for (let k = 0; k < count; k++) {
        const o = count * frame + k;
        const row = o - count * first;
        const scale = levers[k] ** 2;
        let pull = own * values[o];
        if (frame > 0) pull += previous * values[o - count];
        if (frame > 1) pull += before * values[o - 2 * count];
        if (frame < length - 1) pull += next * values[o + count];
        if (frame < length - 2) pull += after * values[o + 2 * count];
        system.values[row] -= scale * pull;
        system.add(row, row, scale * own);
        if (frame > first) system.add(row, row - count, scale * previous);
        if (frame > first + 1) system.add(row, row - 2 * count, scale * before);
      }
    }
  }
}
