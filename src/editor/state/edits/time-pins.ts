import { type Text, text } from '../../../base/text';
import { findSpan } from '../../../project/edits/find';
import { addTimePin, removeWarp } from '../../../project/edits/warp';
import type { Project } from '../../../project/schema';
import type { Span } from '../../../project/spans';
import type { Editor } from '../editor';
import { notify } from '../notices';
import { playheadFrame } from '../playhead';
import { contextOf } from '../selection';

export function pinFrameAtPlayhead(editor: Editor, label: Text): void {
  const { project, clipSeconds } = contextOf(editor);
  const time = playheadFrame(editor);
  const pinned = withEachSelected(editor, (now, span) =>
    time < span.playEnd ? addTimePin(now, span, time, clipSeconds) : now,
  );
  if (pinned !== project) editor.document.getState().commit(label, pinned);
  else notify(editor, text`Put the playhead inside the strip, on a frame that has no time pin.`);
}

export function removeSelectedWarps(editor: Editor, label: Text): void {
  const { clipSeconds } = contextOf(editor);
  const plain = withEachSelected(editor, (now, span) => removeWarp(now, span, clipSeconds));
  editor.document.getState().commit(label, plain);
}

function withEachSelected(
  editor: Editor,
  edit: (project: Project, span: Span) => Project,
): Project {
  const { project, ids, clipSeconds } = contextOf(editor);
  return ids.reduce((now, id) => {
    const span = findSpan(now, id, clipSeconds)?.span;
    return span ? edit(now, span) : now;
  }, project);
}
