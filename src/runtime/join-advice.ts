import { addedFindings, isAtWindow, type JoinMoves } from '../analyze/join/added-findings';
import { areNear } from '../analyze/join/cuts';
import type { Finding } from '../analyze/quality/finding';
import { text } from '../base/text';
import { whyNoTravel } from '../bind/modifiers/travel';
import { applyJoin } from '../project/edits/apply-join';
import { findStrip } from '../project/edits/find';
import {
  findJoinOptions,
  isFilmed,
  type JoinOption,
  type JoinOptions,
} from '../project/edits/smart-join';
import { updateStrips } from '../project/edits/strips';
import { findJoin, type Join } from '../project/edits/window';
import type { Id, Project } from '../project/schema';
import type { BoundClip } from '../rig/bound-clip';
import type { Library } from './library';
import { loadTrial, type Trial } from './trial';

/** Smart join: finds the likely cuts, and offers those in which the quality lane finds nothing new. */

const OFFERED = 3;
const DISTINCT_SECONDS = 0.12;
/** For each choice of planting, no more joins than this are turned down before the next is tried. */
const MOST_REJECTED = 10;
/** Whether A's feet are planted and whether B's, in order of preference. Otherwise it stays as it is. */
const PLANTINGS = [
  [true, true],
  [true, false],
  [false, true],
  [false, false],
];
/** A join changes nothing that is more than this after the end of B, but to move it. */
const AFTER_SECONDS = 2;

const TRAVEL = { travel: true, root: 'follow' } as const;

export async function adviseJoin(library: Library, project: Project, id: Id): Promise<JoinOptions> {
  const place = findStrip(project, id);
  if (!place) return { refusal: text`The strip is no longer in the project.` };
  const trial = await loadTrial(library, project, project.characters.indexOf(place.character));
  const { rig, lengths, bind } = trial;
  const join = findJoin(project, id, lengths.clipSeconds);
  if (!join) return { refusal: text`The strip does not follow another.` };

  // A cycle in place would stop the character dead, unless it is meant to.
  const inPlace: Id[] = [];
  const strips = [join.a.strip, join.b.strip];
  for (const strip of strips) {
    const isFree = !strip.travel && strip.root !== 'inPlace' && !isFilmed(project, strip);
    if (isFree && !whyNoTravel(rig, await bind(strip))) inPlace.push(strip.id);
  }
  const known = await trial.measure(project, join.b.playEnd + 2 * AFTER_SECONDS);
  for (const travelling of inPlace.length > 0 ? [inPlace, []] : [inPlace]) {
    const clips = new Map<Id, BoundClip>();
    for (const strip of strips) {
      const travel = strip.travel || travelling.includes(strip.id);
      clips.set(strip.id, await bind({ ...strip, travel, matchHeading: true }));
    }
    const prepared = updateStrips(project, travelling, TRAVEL);
    const found = findJoinOptions(
      prepared,
      id,
      rig,
      (strip) => clips.get(strip.id),
      lengths.clipSeconds,
    );
    if ('refusal' in found) return found;
    for (const planting of PLANTINGS) {
      const candidates = found.options.map((option) => completed(option, travelling, planting));
      const options = await addingNoFinding(trial, project, join, known, candidates);
      if (options.length > 0) return { options };
    }
  }
  return {
    refusal: text`Each join near this cut would add a slide, a lunge or a pop. Try trimming the strips to another cut.`,
  };
}

/** The first few `candidates` that differ and add no finding. Those that leave fewest come first. */
async function addingNoFinding(
  trial: Trial,
  project: Project,
  join: Join,
  known: Finding[],
  candidates: JoinOption[],
): Promise<JoinOption[]> {
  const until = join.b.playEnd + AFTER_SECONDS;
  const offers: { option: JoinOption; left: number }[] = [];
  let rejected = 0;
  for (const option of candidates) {
    if (offers.length === OFFERED || rejected === MOST_REJECTED) break;
    if (offers.some((offer) => areNear(offer.option.cut, option.cut, DISTINCT_SECONDS))) continue;
    const joined = await trial.keepMeeting(applyJoin(project, option, trial.lengths));
    const findings = await trial.measure(joined, until + option.rippleSeconds);
    const left = findings.filter((finding) => isAtWindow(finding, option.window)).length;
    if (addedFindings(known, findings, movesOf(join, option)).length > 0) rejected++;
    else offers.push({ option, left });
  }
  return offers.sort((x, y) => x.left - y.left).map(({ option }) => option);
}

function completed(option: JoinOption, travelling: Id[], planting: boolean[]): JoinOption {
  const [a, b] = [option.a, option.b].map(({ id, settings }, i) => ({
    id,
    settings: {
      ...(travelling.includes(id) && TRAVEL),
      ...settings,
      ...(planting[i] && { plantFeet: true }),
    },
  }));
  return { ...option, a, b };
}

function movesOf({ a, b }: Join, { window, cut, rippleSeconds }: JoinOption): JoinMoves {
  const aEnd = Math.min(a.end, a.strip.loop < 0 ? Infinity : a.playEnd);
  return {
    before: { start: Math.min(aEnd, b.start), end: Math.max(aEnd, b.start) },
    after: window,
    shifts: [window.start - cut.enter - b.start, rippleSeconds],
  };
}
