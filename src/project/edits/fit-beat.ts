import {
  alignFreely,
  alignInPlace,
  isGentle,
  type Match,
  nearestBeat,
} from '../../analyze/beat/align';
import { type Text, text } from '../../base/text';
import { EPSILON_SECONDS } from '../../base/time';
import type { WarpKey } from '../../blend/warp';
import { beatsBetween } from '../beats';
import type { Id, Marker, Project } from '../schema';
import type { Span } from '../spans';
import { type ClipSeconds, findSpan } from './find';
import { withLinked } from './links';
import { isSame, tidy } from './patch';
import { splitStrip } from './split';
import { removeStrips } from './strips';
import { setWarp } from './warp';

/** A strip's accents, from `findAccents`. */
export interface Accents {
  played: number[];
  isCycle: boolean;
}

export type BeatFit =
  /** `ids` are the strip, or the pieces that it has become. `pinned` accents of each pass are on beats. */
  { project: Project; ids: Id[]; pinned: number } | { refusal: Text };

/** An accent this soon after a strip's start is taken to be its first frame. */
const FIRST_FRAME_SECONDS = 0.04;
/** The longest beat that a marker allows. */
const SLOWEST_BEAT_SECONDS = 6;

/**
 * Warps a strip so that its accents land on beats, in place of any pins that it had. A cycle takes a
 * whole number of beats, so that every pass is in time. The strip may start up to half a beat earlier
 * or later, unless it plays once and is linked to a song or a camera.
 */
export function fitToBeat(project: Project, id: Id, found: Accents, lengths: ClipSeconds): BeatFit {
  const span = findSpan(project, id, lengths)?.span;
  if (!span) return { refusal: text`The strip is no longer in the project.` };
  if (found.played.length === 0)
    return { refusal: text`The strip has no steps or accents to put on a beat.` };
  const { start, cycleSeconds, speed, strip } = span;
  const accents = found.played.map((played, i) =>
    i === 0 && played < FIRST_FRAME_SECONDS ? start : start + played / speed,
  );
  const beats = beatsAround(project.markers, span);
  const end = start + cycleSeconds;
  const hasMedia = withLinked(project, { ids: [id] }).media.some(({ lane }) => lane !== 'markers');
  const tooFar = {
    refusal: text`Its accents are too far from the beats. Change its speed or the tempo first.`,
  };

  if (hasMedia && !found.isCycle) {
    const matches = alignInPlace(accents, beats, { start, end });
    const all = [{ accent: start, beat: start }, ...matches, { accent: end, beat: end }];
    if (matches.length === 0) return tooFar;
    return { project: warped(project, span, all, lengths), ids: [id], pinned: matches.length };
  }

  const round = found.isCycle ? [...accents, accents[0] + cycleSeconds] : accents;
  const nearest = beats.indexOf(nearestBeat(beats, accents[0]));
  let late: BeatFit | undefined;
  for (const firstBeat of [0, -1, 1, 2].map((step) => beats[nearest + step])) {
    const matches = alignFreely(round, beats, firstBeat, found.isCycle);
    if (matches.length === 0 || (firstBeat < -EPSILON_SECONDS && !found.isCycle)) continue;
    const all = (found.isCycle ? withEndsOfCycle : withEnds)(matches, start, end);
    const pinned = matches.length - Number(found.isCycle);
    const fit = { project: warped(project, span, all, lengths), ids: [id], pinned };
    // A strip that opens the timeline should still do so, or the rest pose would show before it.
    if (start === 0 && all[0].beat > EPSILON_SECONDS) late ??= fit;
    else if (all[0].beat > -EPSILON_SECONDS) return fit;
    else {
      const cut = strip.link === undefined && splitStrip(fit.project, id, 0, lengths);
      if (cut && 'ids' in cut)
        return { project: removeStrips(cut.project, [id]), ids: cut.ids.slice(1), pinned };
    }
  }
  return late ?? tooFar;
}

/** The beats that a span could reach. For this, the first grid also runs back from its marker. */
function beatsAround(markers: readonly Marker[], { start, cycleSeconds }: Span): number[] {
  const margin = 3 * SLOWEST_BEAT_SECONDS;
  const range = { start: start - margin, end: start + 3 * cycleSeconds + margin };
  const [first] = markers.filter(({ bpm }) => bpm).sort((a, b) => a.time - b.time);
  const beatSeconds = 60 / (first?.bpm ?? 0);
  const early = (marker: Marker): Marker => ({
    ...marker,
    time:
      marker.time - beatSeconds * Math.max(0, Math.ceil((marker.time - range.start) / beatSeconds)),
  });
  const extended = markers.map((marker) => (marker === first ? early(marker) : marker));
  return beatsBetween(extended, range).map(({ time }) => time);
}

/**
 * The start stays if the lead-in can take up the difference. Otherwise both ends play at the mean
 * speed, and a strip that opens the timeline holds its first frame until then.
 */
function withEnds(matches: Match[], start: number, end: number): Match[] {
  const [first, last] = [matches[0], matches[matches.length - 1]];
  const stretch = first === last ? 1 : stretchOf(first, last);
  const kept = { accent: start, beat: start };
  const head = isGentle(kept, first) ? kept : onFrom(first, start, stretch);
  const hold = start === 0 && head.beat > 0 ? [kept] : [];
  return [...hold, head, ...matches, onFrom(last, end, stretch)];
}

/** The last match is the first of the next pass, and the seam falls in the stretch that leads to it. */
function withEndsOfCycle(matches: Match[], start: number, end: number): Match[] {
  const [last, again] = matches.slice(-2);
  const stretch = stretchOf(last, again);
  return [onFrom(matches[0], start, stretch), ...matches.slice(0, -1), onFrom(again, end, stretch)];
}

function stretchOf(from: Match, to: Match): number {
  return (to.beat - from.beat) / (to.accent - from.accent);
}

function onFrom({ accent, beat }: Match, to: number, stretch: number): Match {
  return { accent: to, beat: beat + (to - accent) * stretch };
}

/** `matches` include both ends of a pass. A loop goes on for as long as it did. */
function warped(project: Project, span: Span, matches: Match[], lengths: ClipSeconds): Project {
  const start = matches[0].beat;
  const keys = matches
    .filter(({ beat }, i) => i === 0 || !isSame(beat, matches[i - 1].beat))
    .map(({ accent, beat }): WarpKey => [beat - start, (accent - span.start) * span.speed]);
  const passes = (span.playEnd - start) / keys[keys.length - 1][0];
  const loop = span.strip.loop > 1 ? tidy(passes) : span.strip.loop;
  const at = isSame(start, 0) ? 0 : tidy(start);
  return setWarp(project, span, keys, lengths, { start: at, loop });
}
