import { EPSILON_SECONDS } from '../base/time';
import { cueSource } from '../project/compile';
import type { CueSpan } from '../project/cues/spans';
import type { Firing } from '../project/cues/track';
import { passesOf } from '../project/passes';
import type { Layer, Strip } from '../project/schema';
import { layOut, type Span } from '../project/spans';
import type { Evaluator } from '../runtime/evaluator';
import type { LiveCharacter } from '../runtime/live';

export interface PlaybackEvent {
  type: 'loop' | 'finished';
  time: number;
  layer: Layer;
  strip: Firing['cue'];
}

/** For one strip in one update. A strip at a huge speed passes millions. */
const MOST_LOOPS = 1000;
/** Keeps an expected time clear of rounding. */
const MARGIN_SECONDS = 1e-3;

/** Reports when a live character's strips and cues loop and finish, from its creation onwards. */
export class PlaybackEvents {
  private readonly layouts = new WeakMap<Strip[], Span[]>();
  private readonly finished = new WeakSet<Span | Firing>();
  private readonly since: number;
  private reportedUpTo: number;
  /** While this evaluator plays, nothing happens before `until`. */
  private readonly quiet: { evaluator?: Evaluator; until: number } = { until: 0 };

  constructor(private readonly live: LiveCharacter) {
    this.since = this.reportedUpTo = live.time;
  }

  /** The events that the character has passed since the last call. */
  drain(): PlaybackEvent[] {
    const found: PlaybackEvent[] = [];
    const { evaluator, time } = this.live;
    if (evaluator !== this.quiet.evaluator || time >= this.quiet.until - MARGIN_SECONDS) {
      Object.assign(this.quiet, { evaluator, until: Infinity });
      this.collectAll(found);
    }
    this.reportedUpTo = time;
    return found;
  }

  private collectAll(found: PlaybackEvent[]): void {
    for (const layer of this.live.bound.character.layers) {
      for (const span of this.stripsOf(layer)) this.collect(found, layer, span, span.end);
      const cues = this.live.spansOf(layer.id);
      for (const [i, span] of cues.entries()) {
        this.collect(found, layer, span, ownUntil(span, cues[i + 1]));
      }
    }
  }

  /** Something may happen at `time`, so the strips are to be looked at again by then. */
  private expect(time: number): void {
    this.quiet.until = Math.min(this.quiet.until, time);
  }

  private collect(found: PlaybackEvent[], layer: Layer, span: Span | CueSpan, until: number): void {
    const { start, cycleSeconds, playEnd } = span;
    const now = this.live.time + EPSILON_SECONDS;
    for (const time of [start, playEnd]) if (time > now) this.expect(time);
    if (start > now) return;
    const firing = 'firing' in span ? span.firing : undefined;
    const [identity, strip] = [firing ?? span, firing?.cue ?? span.strip];
    const last = Math.min(now, Math.min(playEnd, until) - EPSILON_SECONDS);
    if (cycleSeconds > EPSILON_SECONDS && last > this.reportedUpTo) {
      const source = firing ? cueSource(layer, firing) : String(strip.id);
      const retimed = this.live.evaluator.blender.retimed(source);
      const passes = passesOf(span, retimed);
      const reported = Math.floor(passes.at(Math.max(start, this.reportedUpTo + EPSILON_SECONDS)));
      const latest = Math.floor(passes.at(last));
      for (let left = Math.min(latest - Math.max(0, reported), MOST_LOOPS); left > 0; left--) {
        found.push({ type: 'loop', time: passes.timeOf(latest + 1 - left, last), layer, strip });
      }
      // Only at an even pace is the next seam known ahead.
      this.expect(retimed || span.warp ? now : passes.timeOf(latest + 1, last));
    }
    const ends = strip.loop > 0 && playEnd <= Math.min(now, until + EPSILON_SECONDS);
    if (!ends || playEnd <= this.since + EPSILON_SECONDS || this.finished.has(identity)) return;
    this.finished.add(identity);
    found.push({ type: 'finished', time: playEnd, layer, strip });
  }

  private stripsOf({ strips }: Layer): Span[] {
    const { clipOf } = this.live.bound;
    const spans = this.layouts.get(strips) ?? layOut(strips, (strip) => clipOf(strip) ?? 0);
    this.layouts.set(strips, spans);
    return spans;
  }
}

/** When a cue is interrupted. An event interrupts it, but it plays on under its own `next`. */
function ownUntil(span: CueSpan, next: CueSpan | undefined): number {
  if (!next) return Infinity;
  return next.firing.chained
    ? Math.max(span.end, Math.min(span.playEnd, next.followedAt))
    : next.start;
}
