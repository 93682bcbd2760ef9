import { EPSILON_SECONDS } from '../../base/time';
import type { Layer } from '../schema';
import { countedEnd, layOut, type Span } from '../spans';
import { type CueSeconds, CueTrack, type Firing } from './track';

/** A firing's place on the timeline, once the events after it are known. */
export interface CueSpan extends Span {
  firing: Firing;
  /** The end of its fade in, when it has fully replaced whatever the layer showed. */
  windowEnd: number;
  /** The end of its fade out. Infinity if it never starts to fade out. */
  cueEnd: number;
  /** When the next firing starts, or Infinity. */
  followedAt: number;
}

/** Lays out firings, which must be in time order. The ends of the spans are in order too. */
export function layOutFirings(firings: readonly Firing[]): CueSpan[] {
  const spans: CueSpan[] = [];
  let followedAt = Infinity;
  let covered = Infinity;
  for (const firing of firings.toReversed()) {
    const { alone, cue } = firing;
    const windowEnd = alone.start + (cue.blend === 'step' ? 0 : cue.fadeIn);
    const { playEnd, leavesAt } = ending(firing);
    // If it is interrupted before its fade out, it stays at full weight, holding its last pose.
    const cueEnd = followedAt <= leavesAt - cue.fadeOut + EPSILON_SECONDS ? Infinity : leavesAt;
    const end = Math.min(covered, Math.max(cueEnd, windowEnd));
    const fadeOut = cueEnd < Infinity ? cue.fadeOut : 0;
    // No spread here: V8 is many times slower to add keys to one, and a cycle makes thousands.
    spans.push({
      strip: alone.strip,
      clipSeconds: alone.clipSeconds,
      clipStart: alone.clipStart,
      in: alone.in,
      out: alone.out,
      speed: alone.speed,
      warp: alone.warp,
      cycleSeconds: alone.cycleSeconds,
      start: alone.start,
      playEnd,
      end,
      fadeIn: alone.fadeIn,
      fadeOut,
      inside: false,
      firing,
      windowEnd,
      cueEnd,
      followedAt,
    });
    followedAt = alone.start;
    covered = Math.min(covered, windowEnd);
  }
  return spans.reverse();
}

/** When a firing stops moving and when it has faded out, if no other interrupts it. */
function ending({ alone, cue, chains, releasedAt }: Firing): { playEnd: number; leavesAt: number } {
  const leavesAt = cue.clamp || chains ? Infinity : alone.playEnd;
  if (releasedAt === undefined) return { playEnd: alone.playEnd, leavesAt };
  const { start, cycleSeconds } = alone;
  const passes =
    cycleSeconds > 0 ? Math.ceil((releasedAt - start - EPSILON_SECONDS) / cycleSeconds) : 0;
  const playEnd = Math.min(alone.playEnd, start + Math.max(1, passes) * cycleSeconds);
  // A fade cannot begin before its release event, so a late one runs on past the cycle.
  return { playEnd, leavesAt: Math.min(leavesAt, Math.max(playEnd, releasedAt + cue.fadeOut)) };
}

/** What a layer's events play. A chain that cycles is followed up to `untilSeconds`. */
export function layOutCues(layer: Layer, seconds: CueSeconds, untilSeconds: number): CueSpan[] {
  if (layer.events.length === 0) return [];
  const { track } = runUntilRepeat(layer, seconds);
  track.runTo(untilSeconds);
  return layOutFirings(track.firings);
}

interface LayerLength {
  /** The end of its last strip or cue. An endless loop counts once, and so does a cycle of cues. */
  endSeconds: number;
  /** Whether its last event starts a chain that never ends. */
  cycles: boolean;
  /** How many times a cue starts before `endSeconds`. */
  starts: number;
}

export function measureLayer(layer: Layer, seconds: CueSeconds): LayerLength {
  const strips = layer.strips.filter((strip) => seconds(strip) !== undefined);
  const ends = layOut(strips, (strip) => seconds(strip) ?? 0).map(countedEnd);
  const { track, cycles } = runUntilRepeat(layer, seconds);
  const last = layOutFirings(track.firings).at(-1);
  if (last) ends.push(last.cueEnd < Infinity ? last.cueEnd : countedEnd(last));
  return {
    endSeconds: ends.reduce((a, b) => Math.max(a, b), 0),
    cycles,
    starts: track.firings.length,
  };
}

/** Runs every event, and then the last chain until it ends or is about to repeat a cue. */
function runUntilRepeat(layer: Layer, seconds: CueSeconds): { track: CueTrack; cycles: boolean } {
  const track = new CueTrack(layer, seconds);
  track.runTo(layer.events.reduce((latest, { time }) => Math.max(latest, time), 0));
  const played = new Set<number | undefined>();
  while (track.nextTime < Infinity) {
    const { event, next } = track.firings[track.firings.length - 1].cue;
    if (played.has(event) || played.add(event).has(next)) return { track, cycles: true };
    track.runTo(track.nextTime);
  }
  return { track, cycles: false };
}
