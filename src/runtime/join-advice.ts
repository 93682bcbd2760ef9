import type { BoundClip } from '../core/bind/bound-clip';
import { Blender } from '../core/blend/blender';
import { whyNoTravel } from '../core/feet/travel';
import { addedFindings } from '../core/join/added-findings';
import { apart } from '../core/join/cuts';
import { LIMITS } from '../core/limits';
import { InputError } from '../core/problem';
import type { Finding } from '../core/quality/finding';
import { measureQuality } from '../core/quality/measure';
import type { Rig } from '../core/rig';
import { text } from '../core/text';
import { firedUntil, planLayers } from '../project/compile';
import { playedBy } from '../project/cues/played';
import { applyJoin } from '../project/edits/apply-join';
import type { Lengths } from '../project/edits/carry-links';
import { findStrip } from '../project/edits/find';
import {
  findJoinOptions,
  isStaged,
  type JoinOption,
  type JoinOptions,
} from '../project/edits/smart-join';
import { updateStrips } from '../project/edits/strips';
import { findJoin, type Join } from '../project/edits/window';
import { lendersOf, withBorrowedLayers } from '../project/lenders';
import type { Id, Project, Strip } from '../project/schema';
import type { Library } from './library';
import { bindRequest, fileRequest } from './request';
import { clipOfStrip, type FileSummary } from './summary';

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

export async function adviseJoin(library: Library, project: Project, id: Id): Promise<JoinOptions> {
  const place = findStrip(project, id);
  if (!place) return { refusal: text`The strip is no longer in the project.` };
  const index = project.characters.indexOf(place.character);
  const { rig, lengths, bind, measure } = await loadScene(library, project, index);
  const join = findJoin(project, id, lengths.clipSeconds);
  if (!join) return { refusal: text`The strip does not follow another.` };

  // A cycle in place would stop the character dead, unless it is meant to.
  const travelling: Id[] = [];
  const clips = new Map<Id, BoundClip>();
  for (const { strip } of [join.a, join.b]) {
    const isFree = strip.root !== 'inPlace' && !isStaged(project, strip);
    const travel = strip.travel || (isFree && !whyNoTravel(rig, await bind(strip)));
    if (travel !== strip.travel) travelling.push(strip.id);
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

  const until = join.b.playEnd + AFTER_SECONDS;
  const known = await measure(project, until + AFTER_SECONDS);
  for (const planting of PLANTINGS) {
    const offered: JoinOption[] = [];
    let rejected = 0;
    for (const candidate of found.options) {
      if (offered.length === OFFERED || rejected === MOST_REJECTED) break;
      if (
        apart([...offered.map(({ cut }) => cut), candidate.cut], DISTINCT_SECONDS, OFFERED)
          .length === offered.length
      )
        continue;
      const option = completed(candidate, travelling, planting);
      const joined = applyJoin(project, option, lengths);
      const findings = await measure(joined, until + option.rippleSeconds);
      if (addedFindings(known, findings, movesOf(join, option)).length > 0) rejected++;
      else offered.push(option);
    }
    if (offered.length > 0) return { options: offered };
  }
  return {
    refusal: text`Each join near this cut would add a slide, a lunge or a pop. Try trimming the strips to another cut.`,
  };
}

const TRAVEL = { travel: true, root: 'follow' } as const;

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

function movesOf(
  { a, b }: Join,
  { window, cut, rippleSeconds }: JoinOption,
): Parameters<typeof addedFindings>[2] {
  const aEnd = Math.min(a.end, a.strip.loop < 0 ? Infinity : a.playEnd);
  return {
    before: { start: Math.min(aEnd, b.start), end: Math.max(aEnd, b.start) },
    after: window,
    shifts: [window.start - cut.enter - b.start, rippleSeconds],
  };
}

/** One character of a project, ready to be played with other settings. */
interface Scene {
  rig: Rig;
  lengths: Lengths;
  bind(strip: Strip): Promise<BoundClip>;
  /** What the quality lane would show for an edit of the project, up to a time. */
  measure(edited: Project, untilSeconds: number): Promise<Finding[]>;
}

/** As in the editor, a strip that cannot be played is left out. */
async function loadScene(library: Library, project: Project, index: number): Promise<Scene> {
  const character = project.characters[index];
  const load = (path: string): Promise<FileSummary> =>
    library.load(path, fileRequest(project, path).settings).then(({ summary }) => summary);
  const { rig } = (
    await library.load(character.model, fileRequest(project, character.model).settings)
  ).asset;
  const files: Record<string, FileSummary> = {};
  const paths = lendersOf(project, index).flatMap(({ model, layers }) => [
    model,
    ...playedBy(layers).flatMap(({ file }) => file ?? []),
  ]);
  for (const path of new Set(paths)) {
    const summary = await load(path).catch(unlessFault);
    if (summary) files[path] = summary;
  }
  const bind = async (strip: Strip): Promise<BoundClip> =>
    (await library.bind(bindRequest(project, character, strip))).clip;
  const clipSeconds = (strip: Strip): number =>
    clipOfStrip(files, character.model, strip)?.durationSeconds ?? 0;
  return {
    rig,
    lengths: { clipSeconds, media: { files, sounds: {} } },
    bind,
    async measure(edited, untilSeconds) {
      const { layers } = withBorrowedLayers(edited, index, (path) => files[path]?.rig);
      const clips = new Map<Strip, BoundClip | undefined>();
      for (const strip of playedBy(layers)) clips.set(strip, await bind(strip).catch(unlessFault));
      const plan = planLayers(
        layers,
        rig,
        (strip) => clips.get(strip),
        firedUntil(Math.min(untilSeconds, LIMITS.seconds)),
      );
      const seconds = Math.min(untilSeconds, edited.duration ?? plan.durationSeconds);
      return measureQuality(rig, new Blender(rig, plan.layers), seconds);
    },
  };
}

function unlessFault(error: unknown): undefined {
  if (!(error instanceof InputError)) throw error;
}
