import { shallow } from 'zustand/shallow';
import { LIMITS } from '../../base/limits';
import { type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import type { Sound } from '../../media/sound/sound';
import type { FileTable } from '../../project/file-table';
import { withBorrowedLayers } from '../../project/lenders';
import { mediaEnd, soundPaths } from '../../project/media';
import type { Project } from '../../project/schema';
import { imageOf } from '../../project/stage';
import { fileRequest } from '../../runtime/request';
import type { FileSummary } from '../../runtime/summary';
import { pathsOf } from '../state/clips';
import { byPath, type ContentState } from '../state/content';
import { compileMember, linkMembers, modelOf } from './cast-member';
import { soundRequest } from './decode-sound';
import { summaryRequest } from './requests';
import type { Lookup } from './results';

type Content = Omit<ContentState, 'settled'>;

const MISSING = warning(
  'not-found',
  text`The file is missing. Drop it here, and its strips will play again.`,
);

/**
 * Derives the content from the worker's results so far, without waiting. Unchanged parts keep their
 * identity from `before`, so that a drag renders only what it moves.
 */
export function deriveContent(
  project: Project,
  table: FileTable,
  lookup: Lookup,
  before: Content,
): Content {
  const inUse = pathsOf({ ...project, files: {} });
  const library = { files: byPath<FileSummary>(), problems: byPath<Warning>() };
  const soundFiles = soundPaths(project);
  const image = imageOf(project.stage);
  if (image !== undefined && !table.has(image)) library.problems[image] = MISSING;
  const read = (paths: string[]): void => {
    for (const path of paths.filter((each) => each !== image && !soundFiles.includes(each))) {
      const outcome = table.has(path)
        ? lookup(summaryRequest(fileRequest(project, path)))
        : { problem: MISSING };
      if (outcome && 'value' in outcome) library.files[path] = outcome.value;
      else if (outcome) library.problems[path] = outcome.problem;
    }
  };
  // Requests run in order, so files in use load before the rest of the library.
  read(inUse);
  const known = before.cast.flatMap((member) => (member ? [member.model, ...member.props] : []));
  const alone = project.characters.map((_, i) => {
    const character = withBorrowedLayers(project, i, (model) => library.files[model]?.rig);
    return compileMember(project, character, library, lookup, known);
  });
  const cast = linkMembers(project, alone);
  const scenery = project.stage.scenery.map(({ model }) => {
    const found = modelOf(model, library.files, lookup, before.scenery);
    return found?.surface && found;
  });
  const paths = pathsOf(project);
  const sounds = byPath<Sound>();
  for (const path of soundFiles) {
    const content = table.get(path);
    const outcome = content ? lookup(soundRequest(path, content)) : { problem: MISSING };
    if (outcome && 'value' in outcome) sounds[path] = outcome.value.sound;
    else if (outcome) library.problems[path] = outcome.problem;
  }
  read(paths);

  const ends = cast.map((member) => member?.evaluator.durationSeconds ?? 0);
  const lastMedia = mediaEnd(project, { files: library.files, sounds });
  const seconds = project.duration ?? Math.max(...ends, lastMedia);
  return {
    sounds: ordered(soundFiles, sounds, before.sounds),
    files: ordered(paths, library.files, before.files),
    problems: ordered(paths, library.problems, before.problems),
    cast,
    scenery: shallow(scenery, before.scenery) ? before.scenery : scenery,
    durationSeconds: Math.min(seconds, LIMITS.seconds),
    isOverlong: seconds > LIMITS.seconds,
    motionSeconds: project.duration ?? Math.max(...ends),
  };
}

/** `found` in the order of `paths`; or `before`, if that is the same. */
function ordered<T>(
  paths: string[],
  found: Record<string, T>,
  before: Readonly<Record<string, T>>,
): Readonly<Record<string, T>> {
  const entries = paths.filter((path) => found[path]).map((path) => [path, found[path]] as const);
  const isSame =
    entries.length === Object.keys(before).length &&
    entries.every(([path, value]) => before[path] === value);
  return isSame ? before : byPath(entries);
}
