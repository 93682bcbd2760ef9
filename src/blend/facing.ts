import type { BoundClip, Ground } from '../rig/bound-clip';
import { clamp, DEGREE, lerp } from '../rig/math';
import { sampleGround } from '../rig/sample';
import { FRAMES_APART, limbsOver, wholeOf } from './ends';
import type { PlannedStrip } from './plan';
import { bodyMetres, SWAY_SIDEWAYS, TRAVEL_RATE } from './sway';

/** About one stride, over which the hips swing to both sides. */
export const STRIDE_SECONDS = 1.2;
/** Hips that leave their mean heading by more than this have turned. */
export const MOST_SWING = 35 * DEGREE;
export const LEAST_TURN = 0.5 * DEGREE;
/** How far the hips may be held to one side of the way that the character faces. */
const MOST_SLANT = { travelling: 30 * DEGREE, inCycle: 44 * DEGREE, standing: 15 * DEGREE };
/** A root that ends this far from its start, as a share of its height, has travelled. */
export const LEAST_TRAVEL = 0.5;

/** The root's x, y, z and heading. A plain array would slow `sampleGround` down for every caller. */
type Spot = Float64Array;

const known = new WeakMap<BoundClip, Facing>();

export function facingOf({ clip }: PlannedStrip, ground: Ground): Facing {
  let facing = known.get(clip);
  if (!facing) {
    const { from, to } = wholeOf(clip);
    facing = new Facing(clip, ground, from, to);
    known.set(clip, facing);
  }
  return facing;
}

/**
 * The way that a clip's character faces, in radians about Y. The hips are a poor guide to it: they
 * swing with every step, and many stances hold them at a slant.
 */
export class Facing {
  /** The one way that it faces throughout, if it never turns. */
  readonly steady?: number;

  constructor(
    private readonly clip: BoundClip,
    private readonly ground: Ground,
    private readonly from: number,
    private readonly to: number,
  ) {
    this.steady = this.findSteady();
  }

  /** In a clip that turns, it is the hips' heading with their swing averaged out. */
  at(time: number): number {
    if (this.steady !== undefined) return this.steady;
    const reach = clamp(Math.min(time - this.from, this.to - time), 0, STRIDE_SECONDS / 2);
    const headings = this.spots(time - reach, time + reach).map((spot) => spot[3]);
    const [[, , , now]] = this.spots(time, time);
    const swing = swingOf(headings);
    return clamp(meanOf(headings), now - swing, now + swing);
  }

  private findSteady(): number | undefined {
    const spots = this.spots(this.from, this.to);
    const headings = spots.map((spot) => spot[3]);
    const mean = meanOf(headings);
    if (headings.some((heading) => Math.abs(heading - mean) > MOST_SWING)) return undefined;
    const limbs = limbsOver(this.clip, { from: this.from, to: this.to });
    const swing = swingOf(headings);
    // Where the limbs end as they began, the hips do too, so any difference is a turn.
    const slack = limbs === 'unclosed' ? 1.5 * swing : Math.min(swing, endStep(headings));
    const [first, last] = [spots[0], spots[spots.length - 1]];
    if (Math.abs(last[3] - first[3]) > Math.max(LEAST_TURN, slack)) return undefined;

    const size = bodyMetres(this.ground.spot[1]);
    const [dx, dz] = [last[0] - first[0], last[2] - first[2]];
    const distance = Math.hypot(dx, dz);
    if (distance > LEAST_TRAVEL * size) {
      const sideways = ([x, , z]: Spot): number =>
        Math.abs((x - first[0]) * dz - (z - first[2]) * dx) / distance;
      const isStraight = spots.every((spot) => sideways(spot) <= SWAY_SIDEWAYS * size);
      return isStraight ? facingAlong(Math.atan2(dx, dz), mean) : undefined;
    }
    // A motion on the spot faces the front of its file, unless it keys nothing but the hips.
    if (limbs === 'still') return mean;
    const front = nearestMultiple(mean, 2 * Math.PI);
    const slant = limbs === 'closed' ? MOST_SLANT.inCycle : MOST_SLANT.standing;
    return Math.abs(mean - front) <= slant ? front : undefined;
  }

  private spots(from: number, to: number): Spot[] {
    const steps = Math.round((to - from) * TRAVEL_RATE);
    return Array.from({ length: steps + 1 }, (_, i) => {
      const spot = new Float64Array(4);
      sampleGround(spot, this.clip, this.ground, lerp(from, to, steps > 0 ? i / steps : 0.5));
      return spot;
    });
  }
}

/** A character goes forwards, backwards or sideways if its hips allow it, and else on a diagonal. */
export function facingAlong(direction: number, hips: number): number {
  const square = direction + nearestMultiple(hips - direction, Math.PI / 2);
  return Math.abs(hips - square) <= MOST_SLANT.travelling
    ? square
    : direction + nearestMultiple(hips - direction, Math.PI / 4);
}

/** How far headings go both ways: the lesser of their greatest rise and their greatest fall. */
export function swingOf(headings: Iterable<number>): number {
  let [least, most, rise, fall] = [Infinity, -Infinity, 0, 0];
  for (const heading of headings) {
    least = Math.min(least, heading);
    most = Math.max(most, heading);
    rise = Math.max(rise, heading - least);
    fall = Math.max(fall, most - heading);
  }
  return Math.min(rise, fall);
}

/** How far apart the ends of a cycle's headings may be for lack of its last frame. */
function endStep(headings: number[]): number {
  const last = headings.length - 1;
  if (last === 0) return 0;
  const steps = [headings[1] - headings[0], headings[last] - headings[last - 1]];
  return FRAMES_APART * Math.max(...steps.map(Math.abs));
}

export function meanOf(values: number[] | Float64Array): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum / values.length;
}

function nearestMultiple(value: number, step: number): number {
  return Math.round(value / step) * step;
}
