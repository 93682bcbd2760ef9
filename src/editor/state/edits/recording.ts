import { LIMITS } from '../../../base/limits';
import { text } from '../../../base/text';
import { EPSILON_SECONDS } from '../../../base/time';
import { findHolder } from '../../../project/edits/cues';
import { updateProject } from '../../../project/edits/settings';
import type { Project } from '../../../project/schema';
import type { Editor } from '../editor';
import { repeatIdles } from '../idle';
import type { Take } from '../view';

/** Makes the project last until recording stopped, with the idle repeated as it was seen to be. */
export function stopRecording(editor: Editor): void {
  const { view, transport, content, document } = editor;
  const { take } = view.getState();
  if (!take) return;
  view.setState({ take: null });
  const { committed } = document.getState();
  if (!hasEvents(committed, take)) return;
  const { cast, files, durationSeconds } = content.getState();
  const stop =
    Math.ceil((transport.getState().time - EPSILON_SECONDS) * committed.fps) / committed.fps;
  const duration = Math.min(Math.max(durationSeconds, stop), LIMITS.seconds);
  const cycles = cast.some((member) => member?.evaluator.compiled.cycles);
  const repeated = repeatIdles(committed, files, duration);
  if (duration > durationSeconds || cycles || repeated !== committed) {
    record(editor, take, updateProject(repeated, { duration }));
  }
}

export function hasEvents(project: Project, { firstEvent }: Take): boolean {
  return firstEvent !== undefined && findHolder(project, firstEvent) !== undefined;
}

export function record({ document }: Editor, take: Take, next: Project): void {
  const { past, committed, commit } = document.getState();
  if (next === committed) return;
  if (take.step && past.at(-1) === take.step) {
    document.setState({ project: next, committed: next, future: [] });
    return;
  }
  if (commit(text`Record events`, next)) take.step = document.getState().past.at(-1);
}
