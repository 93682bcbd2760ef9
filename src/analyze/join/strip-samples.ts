import { EPSILON_SECONDS } from '../../base/time';
import { contactsOf } from '../../bind/feet/contacts';
import type { PlannedStrip } from '../../blend/plan';
import { firstClipTime } from '../../blend/timing';
import { elapsedAfter, playedAfter } from '../../blend/warp';
import { type Interval, intervalAt } from '../../rig/contacts';
import { clamp, quantile } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { FeatureReader, type Features, meanSquare, velocitiesOf } from './features';

const RATE = 60;

/** A clip whose ends are this close, in leg lengths, was made to loop. */
const CLOSED = 0.04;

/** One sample of a strip, as Smart join compares it. */
export interface StripSample {
  pose: Features;
  velocity: Features;
  /** Left, then right. */
  down: boolean[];
}

/**
 * What a strip could show near one of its ends if it were trimmed otherwise. Times are timeline
 * seconds from its start. A closed cycle goes round for ever, an open one to the end of the pass
 * that it has begun, and any other clip as far as it lasts. Unless it `mayRepeat`, a single pass
 * is no cycle.
 */
export class StripSamples {
  readonly isCycle: boolean;
  /** The times that there is motion for. */
  readonly first: number;
  readonly last: number;
  /** The time from one footfall to the same foot's next, if it walks or runs. */
  readonly strideSeconds?: number;
  private readonly reader: FeatureReader;
  private readonly samples: StripSample[];

  constructor(
    rig: Rig,
    readonly strip: PlannedStrip,
    { start: from, end: to }: Interval,
    mayRepeat: boolean,
  ) {
    const { clip, reverse, cycleSeconds } = strip;
    this.reader = new FeatureReader(rig, clip);
    const ends = meanSquare(this.reader.featuresAt(strip.in), this.reader.featuresAt(strip.out));
    const repeats = strip.playEnd - strip.start > cycleSeconds + EPSILON_SECONDS;
    const { feet = [], slip } = contactsOf(rig, clip) ?? {};
    const steps =
      slip !== undefined ||
      feet.some(({ steps }) => steps.length > 0 && steps[0].end < clip.durationSeconds);
    const isWhole = strip.in === 0 && strip.out >= clip.durationSeconds - EPSILON_SECONDS;
    this.isCycle = repeats || (mayRepeat && steps && ends < (isWhole ? CLOSED : CLOSED / 20) ** 2);
    const before = reverse ? clip.durationSeconds - strip.out : strip.in;
    this.first = Math.max(from, this.isCycle ? -Infinity : elapsedAfter(strip, -before));
    const passes = Math.ceil(((from + to) / 2 - EPSILON_SECONDS) / cycleSeconds);
    const lastSeam = ends < CLOSED ** 2 ? Infinity : Math.max(1, passes) * cycleSeconds;
    this.last = Math.min(
      to,
      this.isCycle ? lastSeam : elapsedAfter(strip, clip.durationSeconds - before),
    );

    const count = Math.max(0, Math.round((this.last - this.first) * RATE)) + 1;
    const times = Array.from({ length: count }, (_, i) => this.sourceAt(this.first + i / RATE));
    const poses = times.map((time) => this.reader.featuresAt(time));
    this.samples = velocitiesOf(poses, 1 / RATE).map((velocity, i) => ({
      pose: poses[i],
      velocity,
      down: feet.map((foot) => intervalAt(foot.steps, times[i]) !== undefined),
    }));
    // A cartoon's feet may barely touch the floor, but they still pass each other twice in a stride.
    this.strideSeconds =
      strideOf(this.samples) ??
      (this.isCycle && steps
        ? strideOfPassing(poses.map((pose) => this.reader.leftFootLead(pose)))
        : undefined);
  }

  at(time: number): StripSample {
    return this.samples[clamp(Math.round((time - this.first) * RATE), 0, this.samples.length - 1)];
  }

  headingAt(time: number): number {
    return this.reader.headingAt(this.sourceAt(time));
  }

  private sourceAt(time: number): number {
    const { cycleSeconds, reverse, clip } = this.strip;
    const elapsed = this.isCycle ? time - Math.floor(time / cycleSeconds) * cycleSeconds : time;
    const source =
      firstClipTime(this.strip) + (reverse ? -1 : 1) * playedAfter(this.strip, elapsed);
    return clamp(source, 0, clip.durationSeconds);
  }
}

/** A foot has to be up for this many samples for its landing to be a step. */
const SHORTEST_SWING = 8;
/** In a gait, most strides are within this share of the usual one. */
const UNEVEN = 0.25;
const MOST = 0.7;

function strideOf(samples: readonly StripSample[]): number | undefined {
  const [left, right] = [0, 1].map((foot) =>
    [...samples.keys()].filter(
      (i) =>
        i > 0 &&
        samples[i].down[foot] &&
        samples.slice(Math.max(0, i - SHORTEST_SWING), i).every(({ down }) => !down[foot]),
    ),
  );
  return strideBetween(left, right);
}

/** How far the left foot has to get ahead or behind, in leg lengths, to have passed the right. */
const PASSED = 0.1;

/** From how far the left foot is ahead of the right at each sample. */
function strideOfPassing(leads: readonly number[]): number | undefined {
  const passes: number[][] = [[], []];
  let side = 0;
  for (const [i, lead] of leads.entries()) {
    if (Math.abs(lead) < PASSED) continue;
    if (side === -Math.sign(lead)) passes[lead > 0 ? 0 : 1].push(i);
    side = Math.sign(lead);
  }
  return strideBetween(passes[0], passes[1]);
}

/** From the samples at which the left foot steps, and those at which the right does. */
function strideBetween(left: number[], right: number[]): number | undefined {
  if (left.length === 0 || right.length === 0) return undefined;
  const strides = [left, right].flatMap((falls) => falls.slice(1).map((at, i) => at - falls[i]));
  if (strides.length === 0) return (2 * Math.abs(left[0] - right[0])) / RATE || undefined;
  const usual = quantile(strides, 0.5);
  const even = strides.filter((each) => Math.abs(each - usual) <= UNEVEN * usual);
  return even.length >= MOST * strides.length ? usual / RATE : undefined;
}
