import type { RigOf } from '../../project/edits/cast';
import type { MediaFiles } from '../../project/media';
import type { Project } from '../../project/schema';
import type { ClipSummary, FileSummary } from '../../runtime/summary';
import type { Arrival } from '../../workers/engine';
import { looksLikeProp } from '../cast/offers';
import { addFiles, setModel } from '../library/edits';
import { STAND_IN } from '../session/sample';
import { placeClip } from '../timeline/add-clip';
import type { Files } from '../timeline/clips';
import { arrangeMedia, type NewMedia } from './arrange-media';

export interface Arranged {
  project: Project;
  /** A model that the user may want as the character, though it was not made so. */
  offered?: string;
  /** Whether a first strip was put on an empty timeline. */
  started: boolean;
  /** The camera and the sound that went on the timeline. */
  media: NewMedia;
}

/** What is known of the project's files, and the sounds that came with the new ones. */
export interface Surroundings extends MediaFiles {
  files: Files;
  newSounds: readonly string[];
}

/** Libraries of clips often begin with their rest pose. */
const REST_POSE_NAME = /(^|[^a-z])([ta][ _-]?pose|rest|bind|reset)([^a-z]|$)/i;

/**
 * What newly read files do to a project. All join the library. The best model becomes the
 * character, unless it may have come for its clips. On an empty timeline, the first motion plays.
 * So does the first camera and the first sound, and a dance that comes with them joins a medley.
 */
export function arrange(
  before: Project,
  character: number,
  arrivals: readonly Arrival[],
  knownRig: RigOf = () => undefined,
  around: Surroundings = { files: {}, sounds: {}, newSounds: [] },
): Arranged {
  const files = arrivals.map(({ summary }) => summary);
  const { model, layers } = before.characters[character];
  const isEmpty = layers.every(({ strips }) => strips.length === 0);
  const rigOf: RigOf = (path) => files.find((file) => file.path === path)?.rig ?? knownRig(path);
  const isHuman = model !== STAND_IN && rigOf(model)?.roles.hips !== undefined;
  const best = arrivals
    .filter(({ summary }) => !(looksLikeProp(summary) && (isHuman || summary.rig.bones.length < 2)))
    .filter(({ summary }) => summary.hasMesh && summary.rig.bones.length > 0)
    .reduce<Arrival | undefined>((a, b) => (a && merit(a) >= merit(b) ? a : b), undefined);
  const isWanted = best?.hasBody && (!hasMotion(best.summary) || (model === STAND_IN && isEmpty));

  let project = addFiles(before, [...files.map(({ path }) => path), ...around.newSounds]);
  if (isWanted) project = setModel(project, character, best.summary.path, rigOf);
  // Some tools leave one camera key in every dance.
  const camera = files.find(({ camera, clips }) => camera && (camera.length > 1 || !clips.length));
  const media = { cameras: camera?.path, sounds: around.newSounds.at(0) };
  const hasMedia = Object.values(media).some((path) => path !== undefined);
  const motions = isEmpty ? files : files.filter((file) => hasMedia && isDance(file));
  const first = firstMotion(motions, project.characters[character].model);
  const known = { ...around.files, ...Object.fromEntries(files.map((file) => [file.path, file])) };
  const dance = first && placeClip(project, character, known, first);
  const read = { files: known, sounds: around.sounds };
  project = arrangeMedia(dance?.project ?? project, character, media, read, dance?.id);
  const offered = isWanted ? undefined : best?.summary.path;
  return { project, offered, started: isEmpty && !!first, media };
}

function isDance({ hasMesh, clips }: FileSummary): boolean {
  return !hasMesh && clips.length === 1 && clips[0].movesBody && isMotion(clips[0]);
}

/** A body beats stray meshes; then a humanoid beats a prop; then a pure model beats a motion. */
function merit({ summary, hasBody }: Arrival): number {
  const isHumanoid = summary.rig.roles.hips !== undefined;
  return 4 * Number(hasBody) + 2 * Number(isHumanoid) + Number(!hasMotion(summary));
}

function hasMotion({ clips }: FileSummary): boolean {
  return clips.some(isMotion);
}

function isMotion({ isPose, name }: ClipSummary): boolean {
  return !isPose && !REST_POSE_NAME.test(name);
}

/** A dance comes before its lip-sync, and a motion file before the model's own clips. */
function firstMotion(
  files: readonly FileSummary[],
  model: string,
): { file: string; clip: string } | undefined {
  const choices = files.flatMap(({ path, clips }) =>
    clips
      .filter((clip) => path !== model || isMotion(clip))
      .map((clip) => ({
        name: { file: path, clip: clip.name },
        merit: 4 * Number(path !== model) + 2 * Number(clip.movesBody) + Number(isMotion(clip)),
      })),
  );
  return choices.sort((a, b) => b.merit - a.merit).at(0)?.name;
}
