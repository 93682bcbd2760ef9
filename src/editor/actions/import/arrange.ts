import type { RigOf } from '../../../project/edits/cast';
import type { Project } from '../../../project/schema';
import type { FileSummary } from '../../../runtime/summary';
import type { AdmittedFile } from '../../../workers/engine';
import { addFiles, PLACEHOLDER_MODEL, setModel } from '../../state/edits/files';
import { arrangeStage, chooseScenery, type SizeOf } from './arrange-stage';
import { arrangeTimeline } from './arrange-timeline';
import { looksLikeProp } from './cast-offers';
import { best, findCandidates, isMotion } from './choose';
import type { LoadedFiles } from './read-drop';

export interface Arranged {
  project: Project;
  /** A model to offer as the character. It was not made the character automatically. */
  offered?: string;
}

/** The loaded files, and the paths of the sounds in this drop. */
export interface DropContext extends LoadedFiles {
  newSounds: readonly string[];
  sizeOf?: SizeOf;
}

/**
 * Adds newly read files to the library. The best model becomes the character, unless it has clips
 * of its own and may have been dropped for those. `arrangeTimeline` places the strips, and
 * `arrangeStage` the models that are no character.
 */
export function arrange(
  before: Project,
  character: number,
  arrivals: readonly AdmittedFile[],
  context: DropContext = { files: {}, sounds: {}, newSounds: [] },
): Arranged {
  const files = arrivals.map(({ summary }) => summary);
  const known = { ...context.files, ...Object.fromEntries(files.map((file) => [file.path, file])) };
  const rigOf: RigOf = (path) => known[path]?.rig;
  const { model, layers } = before.characters[character];
  const isEmpty = layers.every(({ strips }) => strips.length === 0);
  const isHuman = model !== PLACEHOLDER_MODEL && isHumanoid(known[model]);
  const motions = Object.values(known).filter(({ hasMesh, clips }) => !hasMesh && clips.length > 0);
  const isProp = (file: FileSummary): boolean => {
    const isUndriven = motions.length > 0 && !motions.some((motion) => drives(motion, file));
    return looksLikeProp(file) && (isHuman || isUndriven || file.rig.bones.length < 2);
  };
  const staged = arrivals
    .filter(
      ({ isScenery, summary }) =>
        isScenery && (isHuman || !motions.some((m) => drives(m, summary))),
    )
    .map(({ summary }) => summary);
  const others = arrivals.filter(({ summary }) => !staged.includes(summary));
  const chosen = bestModel(others.filter(({ summary }) => !isProp(summary)));
  const isAwaited = model === PLACEHOLDER_MODEL && (isEmpty || isHumanoid(chosen?.summary));
  const isWanted = chosen?.hasBody && (!hasMotion(chosen) || isAwaited);

  let project = addFiles(before, [...files.map(({ path }) => path), ...context.newSounds]);
  if (isWanted) project = setModel(project, character, chosen.summary.path, rigOf);
  const read = { files: known, sounds: context.sounds };
  const candidates = findCandidates(
    others.map(({ summary }) => summary),
    context.newSounds,
    read,
  );
  const scenery = chooseScenery(
    staged,
    chosen ? [chosen.summary] : [],
    context.sizeOf ?? (() => 0),
  );
  return {
    project: arrangeStage(arrangeTimeline(project, character, candidates, read), scenery, files),
    offered: isWanted ? undefined : chosen?.summary.path,
  };
}

/** Prefers a skinned body, then a humanoid, then a file with no motion of its own. */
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

/** Whether the model has more than half of the motion's bones, by name. */
function drives(motion: FileSummary, { rig }: FileSummary): boolean {
  const names = new Set(rig.nodes.map(({ name }) => name));
  const { nodes } = motion.rig;
  return 2 * nodes.filter(({ name }) => names.has(name)).length > nodes.length;
}
