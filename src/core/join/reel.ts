import type { PlannedStrip } from '../blend/plan';
import { firstClipTime } from '../blend/timing';
import { contactsOf, intervalAt } from '../feet/contacts';
import { clamp, quantile } from '../math';
import type { Rig } from '../rig';
import { EPSILON_SECONDS } from '../time';
import { Figure, meanSquare, type Shape, velocitiesOf } from './figure';

const RATE = 60;

/** A clip whose ends are this close, in leg lengths, was made to loop. */
const CLOSED = 0.04;

/** One moment of a strip, as Smart join compares it. */
export interface Moment {
  shape: Shape;
  velocity: Shape;
  /** Left, then right. */
  down: boolean[];
}

/**
 * What a strip could show near one of its ends if it were trimmed otherwise. Times are timeline
 * seconds from its start. A cycle goes round for ever, and any other clip as far as it lasts.
 */
export class Reel {
  readonly isCycle: boolean;
  /** The times that there is motion for. */
  readonly first: number;
  readonly last: number;
  /** The time from one footfall to the same foot's next, if it walks or runs. */
  readonly strideSeconds?: number;
  private readonly figure: Figure;
  private readonly moments: Moment[];

  constructor(
    rig: Rig,
    readonly strip: PlannedStrip,
    from: number,
    to: number,
  ) {
    const { clip, speed, reverse, cycleSeconds } = strip;
    this.figure = new Figure(rig, clip);
    const ends = meanSquare(this.figure.shapeAt(strip.in), this.figure.shapeAt(strip.out));
    const repeats = strip.playEnd - strip.start > cycleSeconds + EPSILON_SECONDS;
    const feet = contactsOf(rig, clip)?.feet ?? [];
    const steps = feet.some(({ steps }) => steps.length > 0 && steps[0].end < clip.durationSeconds);
    const isWhole = strip.in === 0 && strip.out >= clip.durationSeconds - EPSILON_SECONDS;
    this.isCycle = repeats || (steps && ends < (isWhole ? CLOSED : CLOSED / 20) ** 2);
    const before = (reverse ? clip.durationSeconds - strip.out : strip.in) / speed;
    this.first = Math.max(from, this.isCycle ? -Infinity : -before);
    this.last = Math.min(to, this.isCycle ? Infinity : clip.durationSeconds / speed - before);

    const count = Math.max(0, Math.round((this.last - this.first) * RATE)) + 1;
    const times = Array.from({ length: count }, (_, i) => this.sourceAt(this.first + i / RATE));
    const shapes = times.map((time) => this.figure.shapeAt(time));
    this.moments = velocitiesOf(shapes, 1 / RATE).map((velocity, i) => ({
      shape: shapes[i],
      velocity,
      down: feet.map((foot) => intervalAt(foot.steps, times[i]) !== undefined),
    }));
    this.strideSeconds = strideOf(this.moments);
  }

  at(time: number): Moment {
    return this.moments[clamp(Math.round((time - this.first) * RATE), 0, this.moments.length - 1)];
  }

  headingAt(time: number): number {
    return this.figure.headingAt(this.sourceAt(time));
  }

  private sourceAt(time: number): number {
    const { cycleSeconds, speed, reverse, clip } = this.strip;
    const played = this.isCycle ? time - Math.floor(time / cycleSeconds) * cycleSeconds : time;
    const source = firstClipTime(this.strip) + (reverse ? -speed : speed) * played;
    return clamp(source, 0, clip.durationSeconds);
  }
}

/** A foot has to be up for this many moments for its landing to be a step. */
const SHORTEST_SWING = 8;
/** In a gait, most strides are within this share of the usual one. */
const UNEVEN = 0.25;
const MOST = 0.7;

function strideOf(moments: readonly Moment[]): number | undefined {
  const [left, right] = [0, 1].map((foot) =>
    [...moments.keys()].filter(
      (i) =>
        i > 0 &&
        moments[i].down[foot] &&
        moments.slice(Math.max(0, i - SHORTEST_SWING), i).every(({ down }) => !down[foot]),
    ),
  );
  if (left.length === 0 || right.length === 0) return undefined;
  const strides = [left, right].flatMap((falls) => falls.slice(1).map((at, i) => at - falls[i]));
  if (strides.length === 0) return (2 * Math.abs(left[0] - right[0])) / RATE || undefined;
  const usual = quantile(strides, 0.5);
  const even = strides.filter((each) => Math.abs(each - usual) <= UNEVEN * usual);
  return even.length >= MOST * strides.length ? usual / RATE : undefined;
}
