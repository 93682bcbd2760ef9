import type { RigOf } from '../../project/edits/cast';
import type { Project } from '../../project/schema';
import type { ClipSummary, FileSummary } from '../../runtime/summary';
import type { Arrival } from '../../workers/engine';
import { looksLikeProp } from '../cast/offers';
import { addFiles, setModel } from '../library/edits';
import { STAND_IN } from '../session/sample';
import { placeClip } from '../timeline/add-clip';

export interface Arranged {
  project: Project;
  /** A model that the user may want as the character, though it was not made so. */
  offered?: string;
  /** Whether a first strip was put on an empty timeline. */
  started: boolean;
}

/** Libraries of clips often begin with their rest pose. */
const REST_POSE_NAME = /(^|[^a-z])([ta][ _-]?pose|rest|bind|reset)([^a-z]|$)/i;

/**
 * What newly read files do to a project. All join the library. The best model becomes the
 * character, unless it may have come for its clips. On an empty timeline, the first motion plays.
 */
export function arrange(
  before: Project,
  character: number,
  arrivals: readonly Arrival[],
  knownRig: RigOf = () => undefined,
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

  let project = addFiles(
    before,
    files.map(({ path }) => path),
  );
  if (isWanted) project = setModel(project, character, best.summary.path, rigOf);
  const first = isEmpty ? firstMotion(files, project.characters[character].model) : undefined;
  if (first) {
    const known = Object.fromEntries(files.map((file) => [file.path, file]));
    project = placeClip(project, character, known, first).project;
  }
  return { project, offered: isWanted ? undefined : best?.summary.path, started: !!first };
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
