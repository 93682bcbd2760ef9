import { type Text, text } from '../../base/text';
import { carryLinks, type Lengths } from '../../project/edits/carry-links';
import { findStrips } from '../../project/edits/find';
import { holdOverGaps } from '../../project/edits/gaps';
import { rippleEnd } from '../../project/edits/ripple';
import type { TimeEdit } from '../../project/edits/trim';
import type { Id, Project } from '../../project/schema';
import type { Editor } from '../state/editor';
import { subjectOf } from './selection';

/** What every edit of a strip's timing brings with it, whichever key, drag or field makes it. */

export function lengthsOf(editor: Editor): Lengths {
  return { clipSeconds: subjectOf(editor).clipSeconds, media: editor.content.getState() };
}

/** The same edit, which keeps linked strips in step, and if it `ripples`, carries the later ones. */
export function inStep(editor: Editor, edit: TimeEdit, ripples = false): TimeEdit {
  const linked: TimeEdit = (project, id, seconds, clipSeconds) =>
    carryLinks(project, edit(project, id, seconds, clipSeconds), id, lengthsOf(editor));
  return ripples ? rippleEnd(linked) : linked;
}

/** An edit of the committed project, with no new gap that would show the rest pose. */
export function withGapsHeld(editor: Editor, edited: Project): Project {
  const { project, clipSeconds } = subjectOf(editor);
  return holdOverGaps(project, edited, clipSeconds);
}

/** The committed project after the same edit of each of some strips. */
export function retimed(
  editor: Editor,
  ids: readonly Id[],
  edit: TimeEdit,
  value: number,
): Project {
  const { project, clipSeconds } = subjectOf(editor);
  const linked = inStep(editor, edit);
  return withGapsHeld(
    editor,
    ids.reduce((now, id) => linked(now, id, value, clipSeconds), project),
  );
}

/** Why strips cannot be reversed or cut down to a loop, which no song could follow. */
export function whyLinked(project: Project, ids: readonly Id[]): Text | null {
  return findStrips(project, ids).some(({ strip }) => strip.link !== undefined)
    ? text`It would fall out of step with what is linked to it. Unlink it first.`
    : null;
}
