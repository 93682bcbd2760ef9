import { folderOf, sharedFolders } from '../../../base/paths';
import { type MediaFiles, type StripLane, sourceSeconds } from '../../../project/media';
import type { ClipSummary, FileSummary } from '../../../runtime/summary';
import { isSameLength, lengthRatio } from '../../state/edits/dance-timing';

/** A file that could go on the timeline, and how long it plays. */
export interface Candidate {
  path: string;
  seconds: number;
}

export interface MotionCandidate extends Candidate {
  file: FileSummary;
  clip: ClipSummary;
}

/** What a drop has to choose from. */
export interface Candidates extends Record<StripLane, Candidate[]> {
  motions: MotionCandidate[];
  /** The paths of the drop's models, whose folders often hold samples. */
  models: string[];
}

/** Libraries of clips often begin with their rest pose. */
const REST_POSE_NAME = /(^|[^a-z])([ta][ _-]?pose|rest|bind|reset)([^a-z]|$)/i;

/** The least `affinity` of a face clip with its dance: 60% of its length, or 10% in one folder. */
const FACE_AFFINITY = 0.6;
/** A dance has up to three face clips: lips, expression and eyes. With more, none is placed. */
const MOST_FACES = 3;

/** Sorts a drop's files into motions, models, cameras and sounds, taking each file's best clip. */
export function findCandidates(
  files: readonly FileSummary[],
  sounds: readonly string[],
  read: MediaFiles,
): Candidates {
  const measure = (lane: StripLane, paths: readonly string[]): Candidate[] =>
    paths.map((path) => ({ path, seconds: sourceSeconds(read, lane, path) ?? 0 }));
  // Some tools leave one camera key in every dance.
  const cameras = files.filter(
    ({ camera, clips }) => camera && (camera.length > 1 || !clips.length),
  );
  return {
    motions: files.flatMap((file) => {
      const clip = best(file.clips, clipRank);
      return clip ? { path: file.path, seconds: clip.durationSeconds, file, clip } : [];
    }),
    models: files.filter(({ hasMesh }) => hasMesh).map(({ path }) => path),
    cameras: measure(
      'cameras',
      cameras.map(({ path }) => path),
    ),
    sounds: measure('sounds', sounds),
  };
}

/**
 * Picks a drop's main motion. It prefers a motion file to `model`'s own clips, and a body motion to
 * a lip-sync. Ties go to the one as long as the song or camera, then one from outside the model's
 * folder, then the longest. With no media and no VMD, the drop's order decides.
 */
export function chooseMotion(all: Candidates, model: string): MotionCandidate | undefined {
  const usable = all.motions.filter(({ path, clip }) => path !== model || isMotion(clip));
  const rank = ({ path, clip }: MotionCandidate): number =>
    4 * Number(path !== model) + clipRank(clip);
  const topRank = Math.max(...usable.map(rank));
  const finalists = usable.filter((motion) => rank(motion) === topRank);

  const medium = best([...all.cameras, ...all.sounds], ({ seconds }) => seconds);
  const isDanceSet = medium !== undefined || finalists.some(({ file }) => file.format === 'vmd');
  const longest = Math.max(...finalists.map(({ seconds }) => seconds));
  const isBundled = bundledIn(all);
  const score = (motion: MotionCandidate): number => {
    const origin = isBundled(motion) ? 0 : 3;
    if (!isDanceSet) return origin;
    const fit = medium && isSameLength(motion, medium) ? 4 + affinity(motion, medium) : 0;
    return fit + origin + (2 * motion.seconds) / longest;
  };
  return best(isDanceSet ? byPath(finalists) : finalists, score);
}

/** Whether a motion is the dance of a dropped song or camera, and not a walk or a model's sample. */
export function goesWithMedia(motion: MotionCandidate, all: Candidates): boolean {
  const isLikely = !motion.clip.isCycle && !bundledIn(all)(motion);
  return [...all.cameras, ...all.sounds].some((each) => isLikely || isSameLength(each, motion));
}

/** The best camera or sound for `motion`. One from a model's folder must match its length. */
export function chooseMedium(
  all: Candidates,
  lane: StripLane,
  motion?: Candidate,
): Candidate | undefined {
  if (!motion) return all[lane].at(0);
  const isBundled = bundledIn(all);
  const usable = all[lane].filter((each) => !isBundled(each) || isSameLength(each, motion));
  return best(byPath(usable), (each) => affinity(each, motion));
}

/** The lip-sync and expression VMDs that belong to `dance`, and to no other motion of the drop. */
export function chooseFaces(all: Candidates, dance: Candidate): MotionCandidate[] {
  const bodies = all.motions.filter(({ clip }) => clip.movesBody);
  const isBundled = bundledIn(all);
  const faces = all.motions.filter(isFace).filter((face) => {
    if (isBundled(face) && !isBundled(dance)) return false;
    const fit = affinity(face, dance);
    return fit >= FACE_AFFINITY && !bodies.some((b) => affinity(face, b) > fit);
  });
  return faces.length > MOST_FACES ? [] : byPath(faces);
}

export function isFace({ file, clip }: MotionCandidate): boolean {
  return file.format === 'vmd' && !clip.movesBody && !clip.isPose;
}

export function isMotion({ isPose, name }: ClipSummary): boolean {
  return !isPose && !REST_POSE_NAME.test(name);
}

/** The first of those that score highest. */
export function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

function clipRank(clip: ClipSummary): number {
  return 2 * Number(clip.movesBody) + Number(isMotion(clip));
}

/** Returns a test for files that are nearer to a model's folder than some other dropped file. */
function bundledIn({ models, motions, cameras, sounds }: Candidates): (file: Candidate) => boolean {
  const depth = ({ path }: Candidate): number =>
    Math.max(0, ...models.map((model) => (model === path ? 0 : sharedFolders(path, model))));
  const others = [...motions, ...cameras, ...sounds].filter(({ path }) => !models.includes(path));
  const least = Math.min(...others.map(depth));
  return (file) => depth(file) > least;
}

/** How well two files go together: up to 1 for their lengths, and 0.5 for their folders. */
export function affinity(a: Candidate, b: Candidate): number {
  const depth = Math.max(sharedFolders(a.path, a.path), sharedFolders(b.path, b.path));
  const origin = folderOf(a.path) === folderOf(b.path) ? 1 : sharedFolders(a.path, b.path) / depth;
  return lengthRatio(a.seconds, b.seconds) + origin / 2;
}

/** Sorts by path, so that ties do not depend on the order of the drop. */
function byPath<T extends Candidate>(files: readonly T[]): T[] {
  return files.toSorted((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
}
