import { LIMITS } from '../../base/limits';
import { EPSILON_SECONDS } from '../../base/time';
import type { CueEvent, Layer, Strip } from '../schema';
import { type ClipTiming, type Span, spanAlone } from '../spans';

/** One start of a cue. */
export interface Firing {
  /** Unique among the firings of its track. */
  serial: number;
  cue: Strip & { event?: number; next?: number };
  /** Its span if nothing interrupted it. */
  alone: Span;
  /** The event on the timeline that fired it, if one did. */
  cause?: CueEvent;
  /** Whether it was started as the `next` of the cue before it. */
  chained: boolean;
  /** Whether it will start a `next` of its own, and so does not fade out. */
  chains: boolean;
  /** When event 0 released it. */
  releasedAt?: number;
}

/** The length of a cue's clip, or undefined if it cannot be played. */
export type CueSeconds = (cue: Strip) => ClipTiming | undefined;

/** The least time a cue plays before its `next`. It is fixed, as `fps` must not affect poses. */
const FRAME_SECONDS = 1 / 30;

/**
 * Converts one layer's events to firings, in time order. The timeline and live play both use it. No
 * decision depends on a later event, which is why the two agree.
 */
export class CueTrack {
  readonly firings: Firing[] = [];
  /** Goes up whenever `firings` change. */
  revision = 0;
  private cues = new Map<number, Strip>();
  private seconds: CueSeconds = () => undefined;
  /** The timeline's events that are still to come, last first. */
  private pending: CueEvent[] = [];
  private reached = -Infinity;

  constructor(layer: Layer, seconds: CueSeconds) {
    this.follow(layer, seconds);
  }

  /** Switches to an edited layer. Events that have already run are not affected. */
  follow({ cues, events }: Layer, seconds: CueSeconds): void {
    this.seconds = seconds;
    this.cues = new Map(
      cues.filter((cue) => seconds(cue) !== undefined).map((cue) => [cue.event, cue]),
    );
    this.pending = events
      .filter(({ time }) => time > this.reached + EPSILON_SECONDS)
      .sort((a, b) => (Math.abs(a.time - b.time) > EPSILON_SECONDS ? a.time - b.time : 0))
      .reverse();
  }

  /** Runs the timeline's events, and the chains that they start, up to and including `time`. */
  runTo(time: number): void {
    for (let event = this.pending.at(-1); event; event = this.pending.at(-1)) {
      if (event.time > time + EPSILON_SECONDS) break;
      this.pending.pop();
      this.chainTo(event.time);
      this.fire(event.event, event.time, event);
    }
    this.chainTo(time);
    this.reached = time;
  }

  /** Fires an event at the time that the track has reached. An event with no cue does nothing. */
  fire(event: number, time: number, cause?: CueEvent): void {
    const cue = this.cues.get(event);
    if (cue) this.play(cue, time, cause);
    if (event !== 0) return;
    this.cancelNext(time);
    const last = this.firings.at(-1);
    if (!last || last.releasedAt !== undefined) return;
    last.releasedAt = time;
    this.revision++;
  }

  /** Like `fire`, for any strip: it need not be one of the layer's cues. */
  play(cue: Firing['cue'], time: number, cause?: CueEvent): void {
    this.cancelNext(time);
    this.start(cue, time, false, cause);
  }

  /** When the last firing starts its `next`, or Infinity. */
  get nextTime(): number {
    const last = this.firings.at(-1);
    const next = last?.chains && last.releasedAt === undefined && this.nextOf(last.cue);
    if (!next) return Infinity;
    return Math.max(last.alone.playEnd - next.fadeIn, last.alone.start + FRAME_SECONDS);
  }

  private chainTo(time: number): void {
    while (this.nextTime <= time + EPSILON_SECONDS && this.firings.length < MOST_FIRINGS) {
      const next = this.nextOf(this.firings[this.firings.length - 1].cue);
      if (!next) return;
      this.start(next, this.nextTime, true);
    }
  }

  /** An event overrides a `next` that starts at the same time. */
  private cancelNext(time: number): void {
    const last = this.firings.at(-1);
    if (last?.chained && last.alone.start >= time - EPSILON_SECONDS) this.firings.pop();
  }

  private nextOf({ next }: Firing['cue']): Strip | undefined {
    return next === undefined ? undefined : this.cues.get(next);
  }

  private start(cue: Firing['cue'], start: number, chained: boolean, cause?: CueEvent): void {
    const alone = spanAlone({ ...cue, start }, this.seconds(cue) ?? 0);
    const chains = cue.loop > 0 && this.nextOf(cue) !== undefined;
    this.firings.push({ serial: this.revision++, cue, alone, cause, chained, chains });
  }
}

/** Chains stop at this many firings. A layer's own events, which have their own limit, all fire. */
export const MOST_FIRINGS = 2 * LIMITS.strips;
