import type { BoundClip } from '../../core/bind/bound-clip';
import { narrowClip } from '../../core/bind/narrow';
import type { PlannedLayer } from '../../core/blend/plan';
import { contactsOf } from '../../core/feet/contacts';
import { legsOf } from '../../core/feet/legs';
import { NO_FEET } from '../../core/feet/travel';
import { apart, type Cut, findCuts, SEARCH_SECONDS } from '../../core/join/cuts';
import { judgeWindow, type Verdict } from '../../core/join/judge';
import { Reel } from '../../core/join/reel';
import { wrapAngle } from '../../core/math';
import { chainsTo, type Rig } from '../../core/rig';
import { type Text, text } from '../../core/text';
import { planLayers } from '../compile';
import { createLayer } from '../create';
import type { Id, Project, Strip } from '../schema';
import { countedEnd, type Span, spanAlone } from '../spans';
import { type ClipSeconds, findSpan, findStrips } from './find';
import { tidy } from './patch';
import { stripsAfter } from './ripple';
import { onePass } from './source-time';
import { moveStrips, type StripSettings, updateStrips } from './strips';
import { findJoin } from './window';

/** One way to join two strips, as plain data: the settings that it gives each, and how it plays. */
export interface JoinOption extends Verdict {
  a: { id: Id; settings: StripSettings };
  b: { id: Id; settings: StripSettings };
  /** How far the strips after B move, to keep their place against its end. */
  rippleSeconds: number;
  window: { start: number; end: number };
}

/** The best joins first, or why there is none. */
export type JoinOptions = { options: JoinOption[] } | { refusal: Text };

/** This many cuts of each length are played in full, and this many are offered. */
const TRIED = 4;
const OFFERED = 3;
const DISTINCT_SECONDS = 0.12;

/** Clips that come no closer than this, in leg lengths, have nothing alike. */
const UNLIKE = 0.55;

/** Headings that differ by less are taken for the sway of the hips, in radians. */
const SAME_HEADING = 0.35;

/** A reel is this much longer than the search, for a window and for timing the strides. */
const REEL_SECONDS = SEARCH_SECONDS + 2.5;

/**
 * Searches near the cut into strip `id` for the frames where the two strips agree best. `clipOf`
 * gives clips that were bound with `matchHeading`, since a join may turn that on.
 */
export function findJoinOptions(
  project: Project,
  id: Id,
  rig: Rig,
  clipOf: (strip: Strip) => BoundClip | undefined,
): JoinOptions {
  const clipSeconds: ClipSeconds = (strip) => clipOf(strip)?.durationSeconds ?? 0;
  const join = findJoin(project, id, clipSeconds);
  const legs = legsOf(rig);
  if (!legs) return { refusal: NO_FEET };
  if (!join) return { refusal: text`The strip does not follow another.` };
  if (join.b.inside) {
    return { refusal: text`The strip lies inside the other. Move it so that it ends later.` };
  }
  const { a, b } = join;
  const body = chainsTo(rig, Object.values(rig.roles));
  const [clipA, clipB] = [a, b]
    .map(({ strip }) => clipOf(strip))
    .map((clip) => clip && narrowClip(clip, body));
  if (!clipA || !clipB || !contactsOf(rig, clipA) || !contactsOf(rig, clipB)) {
    return {
      refusal: text`One of the clips does not move the legs, so there are no steps to match.`,
    };
  }
  const plan = (strips: Strip[]): PlannedLayer =>
    planLayers([createLayer(0, { strips })], rig, (strip) => (strip.id === id ? clipB : clipA))
      .layers[0];

  const end = (a.strip.loop < 0 ? a.end : a.playEnd) - a.start;
  const from = new Reel(rig, plan([a.strip]).strips[0], end - REEL_SECONDS, end + REEL_SECONDS);
  const to = new Reel(rig, plan([b.strip]).strips[0], -REEL_SECONDS, REEL_SECONDS);
  const { fps } = project;
  const next = findSpan(project, id, clipSeconds)?.spans.find((span) => span.from?.strip.id === id);
  const limits = {
    start: a.start,
    end,
    earliest: Math.max((a.from?.end ?? a.start + a.fadeIn) - a.start, 0.5 / fps),
    latest: (next?.start ?? b.playEnd - b.fadeOut) - b.start - 0.5 / fps,
    fps,
  };
  const cuts = findCuts(from, to, limits, TRIED);
  if (cuts.length === 0) return { refusal: text`The strips are too short for a blend window.` };
  const alike = cuts.filter(({ distance }) => distance < UNLIKE);
  if (alike.length === 0) {
    return {
      refusal: text`The two clips have nothing alike near the cut. Try a longer plain window.`,
    };
  }

  const tried = alike.map((cut) => {
    const turn = wrapAngle(from.headingAt(cut.leave) - to.headingAt(cut.enter));
    const turns = a.strip.matchHeading || Math.abs(turn) > SAME_HEADING;
    const edit = {
      a: { id: a.strip.id, settings: leaving(a, cut, from.isCycle, clipA.durationSeconds) },
      b: { id, settings: entering(a, b, cut, turns, clipB.durationSeconds) },
    };
    const joined = applyJoin(project, { ...edit, rippleSeconds: 0 });
    const [first, second] = [a, b].map(({ strip }) => findStrips(joined, [strip.id])[0].strip);
    const verdict = judgeWindow(rig, plan([first, second]), Math.min(fps, 60));
    const start = second.start;
    const option: JoinOption = {
      ...edit,
      ...verdict,
      rippleSeconds:
        countedEnd(spanAlone(second, clipB.durationSeconds)) -
        countedEnd(spanAlone(b.strip, clipB.durationSeconds)),
      window: { start, end: start + cut.seconds },
    };
    const moved = Math.abs(cut.leave + cut.seconds - end) + Math.abs(cut.enter);
    return { ...cut, option, cost: costOf(cut, verdict, moved, legs.metres) };
  });
  tried.sort((x, y) => x.cost - y.cost);
  return { options: apart(tried, DISTINCT_SECONDS, OFFERED).map(({ option }) => option) };
}

export function applyJoin(
  project: Project,
  { a, b, rippleSeconds }: Pick<JoinOption, 'a' | 'b' | 'rippleSeconds'>,
): Project {
  const later = stripsAfter(project, [b.id]);
  const joined = updateStrips(updateStrips(project, [a.id], a.settings), [b.id], b.settings);
  return moveStrips(joined, later, rippleSeconds);
}

/** Likeness comes first, but not at the price of a jolt or a lurch. Then less change, and sooner. */
function costOf(cut: Cut, verdict: Verdict, movedSeconds: number, legMetres: number): number {
  return (
    cut.distance +
    (0.3 * verdict.slideMetres) / legMetres +
    0.5 * Math.max(0, verdict.jolt - 1.1) +
    4 * Math.max(0, verdict.surge - 0.05) +
    0.04 * movedSeconds +
    0.02 * cut.seconds
  );
}

/** An endless strip needs no trim, because the next one's fade ends it. */
function leaving(a: Span, cut: Cut, isCycle: boolean, clipSeconds: number): StripSettings {
  const length = cut.leave + cut.seconds;
  const trim = isCycle
    ? { loop: tidy(length / a.cycleSeconds) }
    : onePass(a, 0, length, clipSeconds);
  // A loop that starts over from where it was authored would leap back at each pass.
  const root = isCycle && a.strip.root !== 'inPlace' ? 'follow' : a.strip.root;
  return { ...(a.strip.loop > 0 && trim), root, plantFeet: true };
}

function entering(a: Span, b: Span, cut: Cut, turns: boolean, clipSeconds: number): StripSettings {
  return {
    ...(cut.enter !== 0 && onePass(b, cut.enter, b.playEnd - b.start, clipSeconds)),
    start: tidy(a.start + cut.leave),
    fadeIn: a.strip.loop < 0 ? tidy(cut.seconds) : 0,
    blend: 'ease',
    pace: cut.pace,
    root: b.strip.root === 'inPlace' ? 'inPlace' : 'follow',
    matchHeading: b.strip.matchHeading || turns,
    plantFeet: true,
  };
}
