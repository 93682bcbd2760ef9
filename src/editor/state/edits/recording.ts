import { LIMITS } from '../../../base/limits';
import { text } from '../../../base/text';
import { EPSILON_SECONDS } from '../../../base/time';
import { findHolder } from '../../../project/edits/cues';
import { updateProject } from '../../../project/edits/settings';
import type { Project } from '../../../project/schema';
import type { Editor } from '../editor';
import { repeatIdles } from '../idle';
import type { LiveRecording } from '../view';

/** Extends the project to the playhead, and repeats the idle to match what was played live. */
export function stopRecording(editor: Editor): void {
  const { view, transport, content, document } = editor;
  const { recording } = view.getState();
  if (!recording) return;
  view.setState({ recording: null });
  const { committed } = document.getState();
  if (!hasEvents(committed, recording)) return;
  const { cast, files, durationSeconds } = content.getState();
  const stop =
    Math.ceil((transport.getState().time - EPSILON_SECONDS) * committed.fps) / committed.fps;
  const duration = Math.min(Math.max(durationSeconds, stop), LIMITS.seconds);
  const cycles = cast.some((member) => member?.evaluator.compiled.cycles);
  const repeated = repeatIdles(committed, files, duration);
  if (duration > durationSeconds || cycles || repeated !== committed) {
    commitRecorded(editor, recording, updateProject(repeated, { duration }));
  }
}

export function hasEvents(project: Project, { firstEvent }: LiveRecording): boolean {
  return firstEvent !== undefined && findHolder(project, firstEvent) !== undefined;
}

export function commitRecorded(
  { document }: Editor,
  recording: LiveRecording,
  next: Project,
): void {
  const { past, committed, commit } = document.getState();
  if (next === committed) return;
  if (recording.step && past.at(-1) === recording.step) {
    document.setState({ project: next, committed: next, future: [] });
    return;
  }
  if (commit(text`Record events`, next)) recording.step = document.getState().past.at(-1);
}
