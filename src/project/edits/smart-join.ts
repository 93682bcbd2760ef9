import { findCuts, type JoinCut, SEARCH_SECONDS } from '../../analyze/join/cuts';
import { scoreWindow, type WindowScore } from '../../analyze/join/score';
import { StripSamples } from '../../analyze/join/strip-samples';
import { type Text, text } from '../../base/text';
import { contactsOf } from '../../bind/feet/contacts';
import { legsOf, NO_FEET } from '../../bind/feet/legs';
import type { PlannedLayer } from '../../blend/plan';
import type { BoundClip } from '../../rig/bound-clip';
import { wrapAngle } from '../../rig/math';
import { narrowClip } from '../../rig/narrow';
import { chainsTo, type Rig } from '../../rig/rig';
import { planLayers } from '../compile';
import { createLayer } from '../create';
import type { Id, Project, Strip } from '../schema';
import { countedEnd, type Span, spanAlone } from '../spans';
import type { JoinEdit } from './apply-join';
import { type ClipSeconds, findSpan } from './find';
import { type Dancer, meetingPlace } from './medley';
import { tidy } from './patch';
import { onePass, repeated } from './source-time';
import type { StripSettings } from './strips';
import { findJoin } from './window';

/** A candidate join: its edit, its cut, and its score when played with planted feet. */
export interface JoinOption extends JoinEdit, WindowScore {
  cut: JoinCut;
}

/** The best joins first, or why there is none. */
export type JoinOptions = { options: JoinOption[] } | { refusal: Text };

/** This many cuts of each window length are played and scored. */
const CUTS_SCORED = 4;

/** Clips whose closest poses differ by more than this, in leg lengths, cannot be joined. */
const MOST_POSE_DISTANCE = 0.55;

/** A smaller difference in heading, in radians, is treated as the sway of the hips. */
const SAME_HEADING = 0.35;

/** Strips are sampled beyond the search range, to cover a window and to time the strides. */
const SAMPLED_SECONDS = SEARCH_SECONDS + 2.5;

/**
 * Searches near the cut into strip `id` for the frames where the two strips agree best. `clipOf`
 * gives their clips, bound with `matchHeading`, since a join may turn that on.
 */
export function findJoinOptions(
  project: Project,
  id: Id,
  rig: Rig,
  clipOf: (strip: Strip) => BoundClip | undefined,
  clipSeconds: ClipSeconds = (strip) => clipOf(strip) ?? 0,
): JoinOptions {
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
  const dancer: Dancer = { rig, clipOf: (strip) => (strip.id === id ? clipB : clipA) };
  const plan = (strips: Strip[]): PlannedLayer =>
    planLayers([createLayer(0, { strips })], rig, dancer.clipOf).layers[0];

  const end = (a.strip.loop < 0 ? a.end : a.playEnd) - a.start;
  // Timed strips are never treated as cycles, even if a dance ends in its first pose.
  const isTimed = (strip: Strip): boolean => strip.link !== undefined || isFilmed(project, strip);
  const [from, to] = [a, b].map(({ strip }) => {
    const centre = strip === a.strip ? end : 0;
    const reach = { start: centre - SAMPLED_SECONDS, end: centre + SAMPLED_SECONDS };
    return new StripSamples(rig, plan([strip]).strips[0], reach, !isTimed(strip));
  });
  const sharesLink = a.strip.link !== undefined && a.strip.link === b.strip.link;
  const { fps } = project;
  const next = findSpan(project, id, clipSeconds)?.spans.find((span) => span.from?.strip.id === id);
  const limits = {
    start: a.start,
    end,
    earliest: Math.max((a.from?.end ?? a.start + a.fadeIn) - a.start, 0.5 / fps),
    latest: (next?.start ?? b.playEnd - b.fadeOut) - b.start - 0.5 / fps,
    fps,
    keepsPace: isTimed(a.strip) || isTimed(b.strip),
    offset: sharesLink ? b.start - a.start : undefined,
  };
  const cuts = findCuts(from, to, limits, CUTS_SCORED);
  if (cuts.length === 0) return { refusal: text`The strips are too short for a blend window.` };
  // Two gaits can always be synchronised, however different their styles.
  const areGaits =
    from.strideSeconds !== undefined &&
    to.strideSeconds !== undefined &&
    from.isCycle &&
    to.isCycle;
  const alike = cuts.filter(({ distance }) => areGaits || distance < MOST_POSE_DISTANCE);
  if (alike.length === 0) {
    return {
      refusal: text`The two clips have nothing alike near the cut. Try a longer plain window.`,
    };
  }

  const tried = alike.map((cut) => {
    const turn = wrapAngle(from.headingAt(cut.leave) - to.headingAt(cut.enter));
    const turns = a.strip.matchHeading || Math.abs(turn) > SAME_HEADING;
    const [filmedA, filmedB] = [a, b].map(({ strip }) => isFilmed(project, strip));
    const edit = {
      a: {
        id: a.strip.id,
        settings: {
          ...leaving(a, cut, from.isCycle),
          // A loop that restarts from its authored position would jump back at each pass.
          ...(from.isCycle && !filmedA && following(a.strip)),
        },
      },
      b: {
        id,
        settings: {
          ...entering(a, b, cut),
          ...(!filmedB && { ...following(b.strip), matchHeading: b.strip.matchHeading || turns }),
        },
      },
    };
    const [first, second] = [a, b].map(({ strip }, i) => ({
      ...strip,
      ...[edit.a, edit.b][i].settings,
      plantFeet: true,
    }));
    if (second.place && second.root === 'authored')
      second.place = meetingPlace([first], second, dancer);
    const score = scoreWindow(rig, plan([first, second]), Math.min(fps, 60));
    const start = second.start;
    const option: JoinOption = {
      ...edit,
      ...score,
      cut,
      rippleSeconds: countedEnd(spanAlone(second, clipB)) - countedEnd(spanAlone(b.strip, clipB)),
      window: { start, end: start + cut.seconds },
    };
    const moved = Math.abs(cut.leave + cut.seconds - end) + Math.abs(cut.enter);
    return { option, cost: costOf(cut, score, moved, legs.metres) };
  });
  tried.sort((x, y) => x.cost - y.cost);
  return { options: tried.map(({ option }) => option) };
}

/** Whether a strip must keep its authored position, because a camera is aimed at it. */
export function isFilmed({ cameras }: Project, { root }: Strip): boolean {
  return root === 'authored' && cameras.length > 0;
}

/** Pose distance counts most, then jolts and surges, then how far the cut moves and its length. */
function costOf(cut: JoinCut, score: WindowScore, movedSeconds: number, legMetres: number): number {
  return (
    cut.distance +
    (0.3 * score.slideMetres) / legMetres +
    0.5 * Math.max(0, score.acceleration - 1.1) +
    4 * Math.max(0, score.speedError - 0.05) +
    0.04 * movedSeconds +
    0.02 * cut.seconds
  );
}

/** An endless strip needs no trim, because the next one's fade ends it. */
function leaving(a: Span, cut: JoinCut, isCycle: boolean): StripSettings {
  const length = cut.leave + cut.seconds;
  const trim = isCycle ? repeated(a, tidy(length / a.cycleSeconds)) : onePass(a, 0, length);
  return a.strip.loop > 0 ? trim : {};
}

function entering(a: Span, b: Span, cut: JoinCut): StripSettings {
  return {
    ...(cut.enter !== 0 && onePass(b, cut.enter, b.playEnd - b.start)),
    start: tidy(a.start + cut.leave),
    fadeIn: a.strip.loop < 0 ? tidy(cut.seconds) : 0,
    blend: 'ease',
    pace: cut.pace,
  };
}

function following({ root }: Strip): StripSettings {
  return { root: root === 'inPlace' ? root : 'follow' };
}
