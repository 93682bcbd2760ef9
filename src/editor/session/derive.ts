import { LIMITS } from '../../base/limits';
import { type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import type { Sound } from '../../media/sound/sound';
import type { FileTable } from '../../project/file-table';
import { withBorrowedLayers } from '../../project/lenders';
import { mediaEnd, soundPaths } from '../../project/media';
import type { Project } from '../../project/schema';
import { fileRequest } from '../../runtime/request';
import type { FileSummary } from '../../runtime/summary';
import { pathsOf } from '../state/clips';
import { byPath, type ContentState } from '../state/content';
import { castMember } from './cast-member';
import { soundNeed } from './decode-sound';
import { summaryNeed } from './needs';
import type { Ask } from './results';

type Content = Omit<ContentState, 'settled'>;

const MISSING = warning(
  'not-found',
  text`The file is missing. Drop it here, and its strips will play again.`,
);

/**
 * What can be shown of a project with the results so far. It never waits. Parts that have not
 * changed keep their identity from `before`, so that a drag renders only what it moves.
 */
export function deriveContent(
  project: Project,
  table: FileTable,
  ask: Ask,
  before: Content,
): Content {
  const inUse = pathsOf({ ...project, files: {} });
  const library = { files: byPath<FileSummary>(), problems: byPath<Warning>() };
  const heard = soundPaths(project);
  const read = (paths: string[]): void => {
    for (const path of paths.filter((each) => !heard.includes(each))) {
      const outcome = table.has(path)
        ? ask(summaryNeed(fileRequest(project, path)))
        : { problem: MISSING };
      if (outcome && 'value' in outcome) library.files[path] = outcome.value;
      else if (outcome) library.problems[path] = outcome.problem;
    }
  };
  // Needs are met in the order asked, so what plays comes before the rest of the library.
  read(inUse);
  const cast = project.characters.map((_, i) => {
    const character = withBorrowedLayers(project, i, (model) => library.files[model]?.rig);
    return castMember(project, character, library, ask, before.cast[i]);
  });
  const paths = pathsOf(project);
  const sounds = byPath<Sound>();
  for (const path of heard) {
    const content = table.get(path);
    const outcome = content ? ask(soundNeed(path, content)) : { problem: MISSING };
    if (outcome && 'value' in outcome) sounds[path] = outcome.value.sound;
    else if (outcome) library.problems[path] = outcome.problem;
  }
  read(paths);

  const ends = cast.map((member) => member?.evaluator.durationSeconds ?? 0);
  const lastMedia = mediaEnd(project, { files: library.files, sounds });
  const seconds = project.duration ?? Math.max(...ends, lastMedia);
  return {
    sounds: ordered(heard, sounds, before.sounds),
    files: ordered(paths, library.files, before.files),
    problems: ordered(paths, library.problems, before.problems),
    cast,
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
