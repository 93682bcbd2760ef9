import type { Finding } from '../analyze/quality/finding';
import { measureQuality } from '../analyze/quality/measure';
import { LIMITS } from '../base/limits';
import { InputError } from '../base/problem';
import { firedUntil } from '../project/compile';
import { playedBy } from '../project/cues/played';
import type { Lengths } from '../project/edits/carry-links';
import { keepMeeting } from '../project/edits/medley';
import { lendersOf, withBorrowedLayers } from '../project/lenders';
import type { Id, Project, Strip } from '../project/schema';
import type { ClipTiming } from '../project/spans';
import type { BoundClip } from '../rig/bound-clip';
import type { Rig } from '../rig/rig';
import { compileCharacter } from './evaluator';
import type { Library } from './library';
import { bindRequest, fileRequest } from './request';
import { clipOfStrip, type FileSummary } from './summary';

/** One character of a project, ready for edits to be tried on it. */
export interface Trial {
  rig: Rig;
  lengths: Lengths;
  bind(strip: Strip): Promise<BoundClip>;
  /** An edit of the project, with the numbers of a medley moved as the editor would move them. */
  keepMeeting(edited: Project): Promise<Project>;
  /** What the quality lane would show for an edit of the project, up to a time. */
  measure(edited: Project, untilSeconds: number): Promise<Finding[]>;
}

/** As in the editor, a strip that cannot be played is left out. */
export async function loadTrial(library: Library, project: Project, index: number): Promise<Trial> {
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
    const summary = await load(path).catch(skipBadInput);
    if (summary) files[path] = summary;
  }
  const bind = async (strip: Strip): Promise<BoundClip> =>
    (await library.bind(bindRequest(project, character, strip))).clip;
  const clipSeconds = (strip: Strip): ClipTiming => clipOfStrip(files, character.model, strip) ?? 0;
  return {
    rig,
    lengths: { clipSeconds, media: { files, sounds: {} } },
    bind,
    async keepMeeting(edited) {
      const clips = new Map<Id, BoundClip | undefined>();
      for (const strip of character.layers.at(0)?.strips ?? [])
        clips.set(strip.id, await bind(strip).catch(skipBadInput));
      return keepMeeting(project, edited, index, { rig, clipOf: ({ id }) => clips.get(id) });
    },
    async measure(edited, untilSeconds) {
      const tried = withBorrowedLayers(edited, index, (path) => files[path]?.rig);
      const clips = new Map<Strip, BoundClip | undefined>();
      for (const strip of playedBy(tried.layers))
        clips.set(strip, await bind(strip).catch(skipBadInput));
      const evaluator = compileCharacter(
        tried,
        rig,
        (strip) => clips.get(strip),
        firedUntil(Math.min(untilSeconds, LIMITS.seconds)),
      );
      const seconds = Math.min(untilSeconds, edited.duration ?? evaluator.durationSeconds);
      return measureQuality(evaluator, seconds);
    },
  };
}

/** Swallows bad input, and throws anything else on. */
export function skipBadInput(error: unknown): undefined {
  if (!(error instanceof InputError)) throw error;
}
