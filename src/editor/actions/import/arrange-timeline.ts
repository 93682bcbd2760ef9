import { sharedFolders } from '../../../base/paths';
import { findStrip, findStrips } from '../../../project/edits/find';
import { addLayer, removeLayer } from '../../../project/edits/layers';
import { withLinked } from '../../../project/edits/links';
import { removeGroup } from '../../../project/edits/media';
import { isSame } from '../../../project/edits/patch';
import { addStrip, removeStrips } from '../../../project/edits/strips';
import { endOf, mediaRefs, STRIP_LANES, startOf } from '../../../project/media';
import type { Character, Project, Strip } from '../../../project/schema';
import { countedEnd, layOut, type Span } from '../../../project/spans';
import { stripDefaults } from '../../../runtime/strip-defaults';
import { clipOfStrip } from '../../../runtime/summary';
import { t } from '../../locale/language';
import { clipLengths, type FileSummaries } from '../../state/clips';
import { placeClip } from '../../state/edits/add-clip';
import { addInTurn, freeStart } from '../../state/edits/add-media';
import { isSameLength, timingOfDance } from '../../state/edits/dance-timing';
import {
  affinity,
  best,
  type Candidate,
  type Candidates,
  chooseFaces,
  chooseMedium,
  chooseMotion,
  goesWithMedia,
  isFace,
  isMotion,
  type MotionCandidate,
} from './choose';
import { linkDanceSets } from './link-dance-sets';
import type { LoadedFiles } from './read-drop';

type Timing = Pick<Strip, 'start'> & ReturnType<typeof timingOfDance>;

const LONGEST_SAMPLE_SECONDS = 10;

/**
 * Puts a drop's dance set on the timeline: one motion with its face clips, one camera and one
 * sound. If the timeline already has a motion, a new one is added only if it is a dance with a
 * camera or a song. Parts of a set that are dropped separately are matched by length.
 */
export function arrangeTimeline(
  before: Project,
  character: number,
  all: Candidates,
  read: LoadedFiles,
): Project {
  const { model } = before.characters[character];
  const main = chooseMotion(all, model);
  let project =
    main && isFullDance(main, all) ? withoutSample(before, character, main, read) : before;
  const isEmpty = hasNoMotion(project.characters[character], read.files);
  const choice = isEmpty
    ? main
    : chooseMotion({ ...all, motions: all.motions.filter(couldBeDance) }, model);
  const waiting = choice && waitingMedium(project, character, choice, read);
  const isPlayed = isEmpty || waiting !== undefined || (choice && goesWithMedia(choice, all));
  const motion = isPlayed ? choice : undefined;

  let start: number | undefined;
  if (motion && !isFace(motion)) {
    const layer = project.characters[character].layers.at(0)?.id;
    const place = { start: waiting, isExact: waiting !== undefined };
    const name = { file: motion.path, clip: motion.clip.name };
    const added = placeClip(
      project,
      character,
      read.files,
      name,
      layer === undefined ? undefined : { layer, ...place },
    );
    project = added.project;
    start = findStrip(project, added.id)?.strip.start;
  }
  if (motion && start !== undefined)
    project = withoutLeftovers(project, character, all, read, motion, start);
  const earlier = { ...before, cameras: project.cameras, sounds: project.sounds };
  const dances = baseSpans(project, character, read);
  const timing = (at: number, { seconds }: Candidate): Timing => ({
    start: at,
    ...(start === undefined && timingOfDance(dances, at, seconds)),
  });
  for (const lane of STRIP_LANES) {
    const medium = chooseMedium(all, lane, motion);
    if (!medium) continue;
    const at = start ?? freeStart(project, lane, dances, read);
    if (project[lane].some((other) => isSame(other.start, at))) continue;
    project = addInTurn(project, lane, { file: medium.path, ...timing(at, medium) }, read).project;
  }
  for (const [face, at] of faceStarts(project, character, all, read, motion, start)) {
    project = addFace(project, character, read.files, face, timing(at, face));
  }
  return linkDanceSets(earlier, project, character, read);
}

/** Removes the media and faces left over from a deleted dance, if the new dance has its own. */
function withoutLeftovers(
  project: Project,
  character: number,
  all: Candidates,
  { files }: LoadedFiles,
  dance: MotionCandidate,
  start: number,
): Project {
  const lanes = STRIP_LANES.filter((lane) => all[lane].some((own) => isSameLength(own, dance)));
  const media = mediaRefs(project, lanes).filter((ref) => isSame(startOf(project, ref), start));
  const old = withLinked(project, { media });
  const { model } = project.characters[character];
  const isAlone = findStrips(project, old.ids).every(({ strip }) => playsFace(strip, model, files));
  return isAlone && media.length > 0 ? removeGroup(project, old) : project;
}

function baseSpans({ characters }: Project, character: number, { files }: LoadedFiles): Span[] {
  const { layers, model } = characters[character];
  return layOut(layers.at(0)?.strips ?? [], clipLengths(files, model));
}

function couldBeDance({ file, clip }: MotionCandidate): boolean {
  return !file.hasMesh && file.clips.length === 1 && clip.movesBody && isMotion(clip);
}

function isFullDance(motion: MotionCandidate, all: Candidates): boolean {
  const isLongVmd = motion.file.format === 'vmd' && motion.seconds > LONGEST_SAMPLE_SECONDS;
  return isLongVmd || goesWithMedia(motion, all);
}

function playsFace(strip: Strip, model: string, files: FileSummaries): boolean {
  return clipOfStrip(files, model, strip)?.movesBody === false;
}

/** Whether the character has no strips, apart from face clips on upper layers. */
function hasNoMotion({ model, layers }: Character, files: FileSummaries): boolean {
  return layers.every(({ strips }, i) => strips.every((s) => i > 0 && playsFace(s, model, files)));
}

/**
 * Removes a short sample motion from the model's folder to make room for a dance, if it is the only
 * motion and has not been edited.
 */
function withoutSample(
  project: Project,
  character: number,
  dance: MotionCandidate,
  { files }: LoadedFiles,
): Project {
  const { model, layers } = project.characters[character];
  const longest = Math.min(LONGEST_SAMPLE_SECONDS, dance.seconds / 2);
  const samples = layers
    .flatMap(({ strips }) => strips)
    .filter(
      ({ file = '', start, loop, out, warp, place }) =>
        sharedFolders(file, model) > 0 && start === 0 && loop === 1 && !out && !warp && !place,
    )
    .filter((strip) => (clipOfStrip(files, model, strip)?.durationSeconds ?? Infinity) <= longest)
    .map(({ id }) => id);
  const cleared = layers
    .slice(1)
    .filter(({ strips, cues }) => cues.length === 0 && strips.length > 0)
    .filter(({ strips }) => strips.every(({ id }) => samples.includes(id)))
    .reduce((now, { id }) => removeLayer(now, id), removeStrips(project, samples));
  const hasMedia = withLinked(project, { ids: samples }).media.length > 0;
  return !hasMedia && hasNoMotion(cleared.characters[character], files) ? cleared : project;
}

/** The start of a song or camera that is as long as `dance`, and has no dance yet. */
function waitingMedium(
  project: Project,
  character: number,
  dance: MotionCandidate,
  read: LoadedFiles,
): number | undefined {
  const dances = baseSpans(project, character, read);
  return STRIP_LANES.flatMap((lane) =>
    project[lane].filter((strip) => {
      const seconds = endOf(read, lane, strip) - strip.start;
      const isAlone = dances.every((span) => countedEnd(span) < strip.start + seconds / 2);
      return isAlone && isSameLength({ seconds }, dance);
    }),
  ).at(0)?.start;
}

/** Each face clip starts with the dance dropped with it, or else the one closest in length. */
function faceStarts(
  project: Project,
  character: number,
  all: Candidates,
  read: LoadedFiles,
  motion: MotionCandidate | undefined,
  start = 0,
): [face: MotionCandidate, start: number][] {
  if (motion) {
    const faces = chooseFaces(all, motion);
    return (faces.length === 0 && isFace(motion) ? [motion] : faces).map((face) => [face, start]);
  }
  const { model } = project.characters[character];
  const dances = baseSpans(project, character, read)
    .filter(({ strip }) => !clipOfStrip(read.files, model, strip)?.isCycle)
    .flatMap(({ strip, start, cycleSeconds, clipSeconds }) =>
      [cycleSeconds, clipSeconds].map((seconds) => ({ path: strip.file ?? model, seconds, start })),
    );
  return all.motions.filter(isFace).flatMap((face): [MotionCandidate, number][] => {
    const fitting = dances.filter((dance) => isSameLength(face, dance));
    const dance = best(fitting, (each) => affinity(face, each));
    return dance && chooseFaces(all, dance).includes(face) ? [[face, dance.start]] : [];
  });
}

/** Adds a face clip to the first face layer with room at that time, or to a new top layer. */
function addFace(
  project: Project,
  character: number,
  files: FileSummaries,
  { file, clip }: MotionCandidate,
  timing: Timing,
): Project {
  const { model, layers } = project.characters[character];
  const hasRoom = (strip: Strip): boolean =>
    playsFace(strip, model, files) && strip.start < timing.start;
  const free = layers.slice(1).find(({ strips }) => strips.length > 0 && strips.every(hasRoom));
  const layer = free ? { project, id: free.id } : addLayer(project, character, { name: t`Face` });
  const defaults = stripDefaults(file, clip, { isOverlay: true });
  return addStrip(layer.project, layer.id, {
    file: file.path,
    clip: clip.name,
    ...defaults,
    ...timing,
  }).project;
}
