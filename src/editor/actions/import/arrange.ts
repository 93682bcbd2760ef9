import type { RigOf } from '../../../project/edits/cast';
import type { Project } from '../../../project/schema';
import type { FileSummary } from '../../../runtime/summary';
import type { AdmittedFile } from '../../../workers/engine';
import { addFiles, PLACEHOLDER_MODEL, setModel } from '../../state/edits/files';
import { arrangeTimeline } from './arrange-timeline';
import { looksLikeProp } from './cast-offers';
import { best, findCandidates, isMotion } from './choose';
import type { Read } from './read-drop';

export interface Arranged {
  project: Project;
  /** A model that the user may want as the character, though it was not made so. */
  offered?: string;
}

/** What is known of the project's files and of the new sounds. */
export interface Surroundings extends Read {
  newSounds: readonly string[];
}

/**
 * What newly read files do to a project. All join the library. The best model becomes the
 * character, unless it may have come for its clips. `arrangeTimeline` says what is played.
 */
export function arrange(
  before: Project,
  character: number,
  arrivals: readonly AdmittedFile[],
  around: Surroundings = { files: {}, sounds: {}, newSounds: [] },
): Arranged {
  const files = arrivals.map(({ summary }) => summary);
  const known = { ...around.files, ...Object.fromEntries(files.map((file) => [file.path, file])) };
  const rigOf: RigOf = (path) => known[path]?.rig;
  const { model, layers } = before.characters[character];
  const isEmpty = layers.every(({ strips }) => strips.length === 0);
  const isHuman = model !== PLACEHOLDER_MODEL && isHumanoid(known[model]);
  const motions = Object.values(known).filter(({ hasMesh, clips }) => !hasMesh && clips.length > 0);
  const isThing = (file: FileSummary): boolean => {
    const isUndriven = motions.length > 0 && !motions.some((motion) => drives(motion, file));
    return looksLikeProp(file) && (isHuman || isUndriven || file.rig.bones.length < 2);
  };
  const chosen = bestModel(arrivals.filter(({ summary }) => !isThing(summary)));
  const isAwaited = model === PLACEHOLDER_MODEL && (isEmpty || isHumanoid(chosen?.summary));
  const isWanted = chosen?.hasBody && (!hasMotion(chosen) || isAwaited);

  let project = addFiles(before, [...files.map(({ path }) => path), ...around.newSounds]);
  if (isWanted) project = setModel(project, character, chosen.summary.path, rigOf);
  const read = { files: known, sounds: around.sounds };
  const candidates = findCandidates(files, around.newSounds, read);
  return {
    project: arrangeTimeline(project, character, candidates, read),
    offered: isWanted ? undefined : chosen?.summary.path,
  };
}

/** A body beats stray meshes; then a humanoid beats a prop; then a pure model beats a motion. */
export function bestModel(arrivals: readonly AdmittedFile[]): AdmittedFile | undefined {
  const models = arrivals.filter(({ summary }) => summary.hasMesh && summary.rig.bones.length > 0);
  return best(
    models,
    (model) =>
      4 * Number(model.hasBody) + 2 * Number(isHumanoid(model.summary)) + Number(!hasMotion(model)),
  );
}

function hasMotion({ summary }: AdmittedFile): boolean {
  return summary.clips.some(isMotion);
}

function isHumanoid(file: FileSummary | undefined): boolean {
  return file?.rig.roles.hips !== undefined;
}

/** Whether a model has most of a motion's bones, as an animal has its own and a stage has not a dance's. */
function drives(motion: FileSummary, { rig }: FileSummary): boolean {
  const names = new Set(rig.nodes.map(({ name }) => name));
  const { nodes } = motion.rig;
  return 2 * nodes.filter(({ name }) => names.has(name)).length > nodes.length;
}
