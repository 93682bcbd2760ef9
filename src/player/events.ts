import { EPSILON_SECONDS } from '../base/time';
import { cueSource } from '../project/compile';
import type { CueSpan } from '../project/cues/spans';
import type { Firing } from '../project/cues/track';
import { passesOf } from '../project/passes';
import type { Layer, Strip } from '../project/schema';
import { layOut, type Span } from '../project/spans';
import type { LiveCharacter } from '../runtime/live';

export interface PlaybackEvent {
  type: 'loop' | 'finished';
  time: number;
  layer: Layer;
  strip: Firing['cue'];
}

/** For one strip in one update. A strip at a huge speed passes millions. */
const MOST_LOOPS = 1000;

/** Reports when a live character's strips and cues loop and finish, from its creation onwards. */
export class PlaybackEvents {
  private readonly layouts = new WeakMap<Strip[], Span[]>();
  private readonly finished = new WeakSet<Span | Firing>();
  private readonly since: number;
  private reportedUpTo: number;

  constructor(private readonly live: LiveCharacter) {
    this.since = this.reportedUpTo = live.time;
  }

  /** The events that the character has passed since the last call. */
  drain(): PlaybackEvent[] {
    const found: PlaybackEvent[] = [];
    for (const layer of this.live.bound.character.layers) {
      for (const span of this.stripsOf(layer)) this.collect(found, layer, span, span.end);
      const cues = this.live.spansOf(layer.id);
      for (const [i, span] of cues.entries()) {
        this.collect(found, layer, span, ownUntil(span, cues[i + 1]));
      }
    }
    this.reportedUpTo = this.live.time;
    return found;
  }

  private collect(found: PlaybackEvent[], layer: Layer, span: Span | CueSpan, until: number): void {
    const { start, cycleSeconds, playEnd } = span;
    const now = this.live.time + EPSILON_SECONDS;
    if (start > now) return;
    const firing = 'firing' in span ? span.firing : undefined;
    const [identity, strip] = [firing ?? span, firing?.cue ?? span.strip];
    const last = Math.min(now, Math.min(playEnd, until) - EPSILON_SECONDS);
    if (cycleSeconds > EPSILON_SECONDS && last > this.reportedUpTo) {
      const source = firing ? cueSource(layer, firing) : String(strip.id);
      const passes = passesOf(span, this.live.evaluator.blender.retimed(source));
      const reported = Math.floor(passes.at(Math.max(start, this.reportedUpTo + EPSILON_SECONDS)));
      const latest = Math.floor(passes.at(last));
      for (let left = Math.min(latest - Math.max(0, reported), MOST_LOOPS); left > 0; left--) {
        found.push({ type: 'loop', time: passes.timeOf(latest + 1 - left, last), layer, strip });
      }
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
