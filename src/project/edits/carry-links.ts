import { LIMITS } from '../../base/limits';
import { EPSILON_SECONDS } from '../../base/time';
import { clamp } from '../../rig/math';
import { createStrip } from '../create';
import {
  isStripRef,
  type MediaFiles,
  type MediaRef,
  type StripLane,
  sourceSeconds,
} from '../media';
import type { Id, Marker, Project } from '../schema';
import { type ClipTiming, isLoop, type Span, spanAlone } from '../spans';
import { type ClipSeconds, clipSecondsOn, findStrips } from './find';
import { type Group, withLinked } from './links';
import { removeGroup, updateMedia } from './media';
import { isSame, tidy } from './patch';
import { onePass, timeInPass } from './source-time';
import { type StripSettings, updateStrips } from './strips';
import { type Edge, spareSeconds } from './trim';
import { atSpeed, meanSpeed } from './warp-keys';

/** Keeps linked strips in sync when one of them is trimmed, slipped or given another speed. */

/** How long the clips, the cameras and the sounds are. */
export interface Lengths {
  clipSeconds: ClipSeconds;
  media: MediaFiles;
}

/** A motion strip by its id, or a sound or camera strip. */
type StripRef = Id | MediaRef<StripLane>;

/** One strip of a link. A sound or a camera is laid out like a motion strip that plays once. */
interface LinkMember {
  ref: StripRef;
  span: Span;
  source: ClipTiming;
  /** Its layer or its lane. */
  row: Id | StripLane;
  /** The index of its layer. Infinity for a sound or a camera. */
  level: number;
}

/** What an edit did to one member. */
interface TimingChange {
  was: Span;
  now: Span;
  /** Maps a timeline time before the edit to where the same source moment plays after it. */
  moved(time: number): number;
  /** Whether it leads the link: it is a motion strip, and no other member is on a lower layer. */
  isLeader: boolean;
  /** Whether moving its start or its end also trims the members that extend past that edge. */
  trimsOthers: Record<Edge, boolean>;
  /** Edges at most this far apart count as aligned. */
  slackSeconds: number;
}

/**
 * After an edit of one strip's timing, gives the strips linked to it the same shift and change of
 * speed, so that their sources stay in sync. Edges that were aligned with an edited edge stay
 * aligned. Trimming the leader also trims whatever would play beyond that edge. If anything would
 * then start before time 0, they all move later.
 */
export function carryLinks(
  before: Project,
  edited: Project,
  ref: StripRef,
  lengths: Lengths,
): Project {
  const own = typeof ref === 'number' ? { ids: [ref], media: [] } : { ids: [], media: [ref] };
  const group = withLinked(before, own);
  if (edited === before || group.ids.length + group.media.length < 2) return edited;
  const [[was], [now]] = [before, edited].map((project) => membersOf(project, own, lengths));
  const others = membersOf(before, group, lengths).filter((other) => !isRef(other.ref, ref));
  const { ratio, skipped } = changeOfPace(was.span, now.span);
  const isLeader = was.level < Infinity && others.every(({ level }) => level >= was.level);
  // If several motion strips share one sound, only the first and the last trim its ends.
  const starts = others.filter(({ row }) => row === was.row).map(({ span }) => span.start);
  const change: TimingChange = {
    was: was.span,
    now: now.span,
    moved: (time) => now.span.start - skipped + (time - was.span.start) / ratio,
    isLeader,
    trimsOthers: {
      start: isLeader && starts.every((start) => start > was.span.start),
      end: isLeader && starts.every((start) => start < was.span.start),
    },
    slackSeconds: 0.5 / before.fps,
  };

  const followers = others.map((member) => {
    const { strip } = member.span;
    const timing = {
      start: change.moved(strip.start),
      ...atSpeed(strip, meanSpeed(strip) * ratio),
    };
    const span = spanAlone({ ...strip, ...timing }, member.source);
    const isBeside = member.row !== was.row && overlap(member.span, was.span);
    const trim = isBeside ? trimmed(member, span, change) : {};
    return { ref: member.ref, settings: trim && { ...timing, ...trim } };
  });
  const all = [{ ref, settings: { start: now.span.start } }, ...followers];
  const delay = -Math.min(0, ...all.map(({ settings }) => settings?.start ?? 0));

  let project = edited;
  const cutOff = { ids: [] as Id[], media: [] as MediaRef[] };
  for (const { ref, settings } of all) {
    if (settings)
      project = update(project, ref, { ...settings, start: tidy(settings.start + delay) });
    else if (typeof ref === 'number') cutOff.ids.push(ref);
    else cutOff.media.push(ref);
  }
  for (const ref of group.media.filter((each) => !isStripRef(each))) {
    const marker = before.markers[ref.index];
    const settings = markerAt(marker, change.moved(marker.time) + delay, ratio);
    if (settings) project = updateMedia(project, ref, settings);
    else cutOff.media.push(ref);
  }
  return removeGroup(project, cutOff);
}

/** The trim of a member that has been moved to `span`. Undefined if nothing is left of it. */
function trimmed(member: LinkMember, span: Span, change: TimingChange): StripSettings | undefined {
  const { was, now, moved } = change;
  const passEnd = now.start + now.cycleSeconds;
  const playsAlike =
    typeof member.ref === 'number' &&
    member.span.strip.loop === was.strip.loop &&
    isSame(member.span.start, was.start) &&
    isSame(member.span.cycleSeconds, was.cycleSeconds);
  const [spareBefore, spareAfter] = spareSeconds(span);
  const [earliest, latest] = [
    span.start - spareBefore,
    span.start + span.cycleSeconds + spareAfter,
  ];
  const playing = (from: number, to: number): StripSettings => ({
    start: from,
    ...onePass(span, from - span.start, to - span.start),
  });
  if (playsAlike && now.start > earliest - EPSILON_SECONDS && passEnd < latest + EPSILON_SECONDS) {
    return { ...playing(now.start, passEnd), loop: now.strip.loop };
  }

  const loops = isLoop(span.strip);
  const start = -followedEnd(-span.start, -moved(was.start), -now.start, 'start', change);
  const end = followedEnd(span.playEnd, moved(was.playEnd), now.playEnd, 'end', change);
  // If a single pass has become a loop, the sound is in sync only during the first pass.
  const inStepUntil = isLoop(was.strip) ? Infinity : Math.max(passEnd, span.playEnd);
  // A loop always starts at the start of a pass, so trimming its start would shift it.
  const from = loops ? span.start : Math.max(start, earliest);
  const to = Math.min(end, inStepUntil, loops ? Infinity : latest);
  if (isSame(from, span.start) && isSame(to, span.playEnd)) return {};
  if (to - from < change.slackSeconds) return change.isLeader ? undefined : {};
  if (!loops) return playing(from, to);
  return { loop: to === Infinity ? -1 : tidy((to - from) / span.cycleSeconds) };
}

/** Where a member's end goes when the edited strip's end moves. Negate the times for starts. */
function followedEnd(
  end: number,
  from: number,
  to: number,
  edge: Edge,
  change: TimingChange,
): number {
  if (isSame(from, to)) return end;
  if (Math.abs(end - from) <= change.slackSeconds) return to;
  if (!change.trimsOthers[edge]) return end;
  if (to < from) return Math.min(end, to);
  return end > from ? Math.max(end, to) : end;
}

/** Moves a marker. Before time 0, a beat grid starts some bars later and any other is removed. */
function markerAt(marker: Marker, time: number, ratio: number): Partial<Marker> | undefined {
  const early = Math.max(0, -time - EPSILON_SECONDS);
  if (marker.bpm === undefined) return early > 0 ? undefined : { time: tidy(Math.max(0, time)) };
  const bpm = tidy(clamp(marker.bpm * ratio, 10, 1000));
  const barSeconds = (60 * marker.beatsPerBar) / bpm;
  return { bpm, time: tidy(Math.max(0, time + Math.ceil(early / barSeconds) * barSeconds)) };
}

function membersOf(project: Project, { ids, media }: Group, lengths: Lengths): LinkMember[] {
  const motions = findStrips(project, ids).map(({ character, layer, strip }): LinkMember => {
    const seconds = clipSecondsOn(character, lengths.clipSeconds)(strip);
    const [span, level] = [spanAlone(strip, seconds), character.layers.indexOf(layer)];
    return { ref: strip.id, span, source: seconds, row: layer.id, level };
  });
  const others = media.filter(isStripRef).map((ref): LinkMember => {
    const { file, start, in: from, out, speed = 1 } = project[ref.lane][ref.index];
    const seconds = sourceSeconds(lengths.media, ref.lane, file) ?? LIMITS.seconds;
    const span = spanAlone(createStrip(0, { start, in: from, out, speed }), seconds);
    return { ref, span, source: seconds, row: ref.lane, level: Infinity };
  });
  return [...motions, ...others];
}

function update(project: Project, ref: StripRef, settings: StripSettings): Project {
  if (typeof ref === 'number') return updateStrips(project, [ref], settings);
  const { loop: _, ...timing } = settings;
  if ('in' in timing) timing.in ??= 0;
  return updateMedia(project, ref, timing.speed === 1 ? { ...timing, speed: undefined } : timing);
}

function isRef(a: StripRef, b: StripRef): boolean {
  if (typeof a === 'number' || typeof b === 'number') return a === b;
  return a.lane === b.lane && a.index === b.index;
}

/** How many times as fast an edit made a strip, and the timeline seconds that it took off its start. */
function changeOfPace(was: Span, now: Span): { ratio: number; skipped: number } {
  if (!now.warp) {
    const skipped = (firstMoment(now) - firstMoment(was)) / now.speed;
    return { ratio: now.speed / was.speed, skipped };
  }
  // A trim changes a warp's mean speed, so compare the times that both give to the same two frames.
  const ends = now.strip.reverse ? [now.out, now.in] : [now.in, now.out];
  const [[wasFirst, wasLast], [first, last]] = [was, now].map((span) =>
    ends.map((source) => timeInPass(span, source)),
  );
  const [before, after] = [wasLast - wasFirst, last - first];
  const ratio = isSame(before, after) ? 1 : before / after;
  return { ratio, skipped: wasFirst / ratio - first };
}

/** The source time that a span starts on, negated if it plays backwards so that it increases. */
function firstMoment(span: Span): number {
  return span.strip.reverse ? -span.out : span.in;
}

function overlap(a: Span, b: Span): boolean {
  return Math.min(a.playEnd, b.playEnd) - Math.max(a.start, b.start) > EPSILON_SECONDS;
}
