import { type Text, text } from '../../../base/text';
import { playedBy } from '../../../project/cues/played';
import { carryLinks, type Lengths } from '../../../project/edits/carry-links';
import { findStrips } from '../../../project/edits/find';
import { holdOverGaps } from '../../../project/edits/gaps';
import { trimMedia } from '../../../project/edits/media';
import { keepMeeting } from '../../../project/edits/medley';
import { rippleEnd } from '../../../project/edits/ripple';
import { updateStrips } from '../../../project/edits/strips';
import type { Edge, TimeEdit } from '../../../project/edits/trim';
import type { MediaRef, StripLane } from '../../../project/media';
import type { Id, Project } from '../../../project/schema';
import { allLayers } from '../clips';
import type { Editor } from '../editor';
import { notify } from '../notices';
import { contextOf } from '../selection';

/** The rules shared by every edit of a strip's timing, whether made by key, drag or field. */

export function lengthsOf(editor: Editor): Lengths {
  return { clipSeconds: contextOf(editor).clipSeconds, media: editor.content.getState() };
}

/** Extends `edit` to linked strips, and with `ripples`, to later strips on the layer. */
export function withLinks(editor: Editor, edit: TimeEdit, ripples = false): TimeEdit {
  const linked: TimeEdit = (project, id, seconds, clipSeconds) =>
    carryLinks(project, edit(project, id, seconds, clipSeconds), id, lengthsOf(editor));
  return ripples ? rippleEnd(linked) : linked;
}

/** Makes strips hold their last pose over gaps that the edit opened, to avoid the rest pose, and keeps a medley joined. */
export function withGapsHeld(editor: Editor, edited: Project): Project {
  const { project, clipSeconds } = contextOf(editor);
  return withNumbersMeeting(editor, holdOverGaps(project, edited, clipSeconds));
}

/** Keeps the numbers of a medley starting where the dancer stands, wherever the edit leaves her. */
export function withNumbersMeeting(editor: Editor, edited: Project): Project {
  const { project, characterIndex } = contextOf(editor);
  const dancer = editor.content.getState().cast[characterIndex]?.bound;
  return dancer ? keepMeeting(project, edited, characterIndex, dancer) : edited;
}

/** Commits an edit of strips as one undo step, holding the last pose over any new gap. */
export function commitStrips(editor: Editor, label: Text, edited: Project): void {
  editor.document.getState().commit(label, withGapsHeld(editor, edited));
}

/** The committed project after the same edit of each of some strips. */
export function retimed(
  editor: Editor,
  ids: readonly Id[],
  edit: TimeEdit,
  value: number,
): Project {
  const { project, clipSeconds } = contextOf(editor);
  const linked = withLinks(editor, edit);
  const edited = ids.reduce((now, id) => linked(now, id, value, clipSeconds), project);
  return withGapsHeld(editor, edited);
}

/** Why strips cannot be reversed or made into a loop: a linked song could not follow. */
export function whyLinked(project: Project, ids: readonly Id[]): Text | null {
  return findStrips(project, ids).some(({ strip }) => strip.link !== undefined)
    ? text`It would fall out of step with what is linked to it. Unlink it first.`
    : null;
}

/** Finishes an edit of a sound's or a camera's timing, by keeping what is linked to it in step. */
export function syncLinkedToMedia(
  editor: Editor,
  before: Project,
  edited: Project,
  ref: MediaRef<StripLane>,
): Project {
  return withGapsHeld(editor, carryLinks(before, edited, ref, lengthsOf(editor)));
}

export function trimLinked(
  editor: Editor,
  project: Project,
  ref: MediaRef<StripLane>,
  edge: Edge,
  time: number,
): Project {
  const trimmed = trimMedia(project, ref, edge, time, editor.content.getState());
  return syncLinkedToMedia(editor, project, trimmed, ref);
}

/** Makes strips or cues endless, or gives each back the Repeat that it last had. */
export function setEndless(editor: Editor, ids: readonly Id[], isEndless: boolean): void {
  const { committed, past, commit } = editor.document.getState();
  const lastRepeat = (id: Id): number => {
    for (const project of [committed, ...past.map((step) => step.project).reverse()]) {
      const all = playedBy(allLayers(project));
      const loop = all.find((strip) => strip.id === id)?.loop ?? 1;
      if (loop > 0) return loop;
    }
    return 1;
  };
  const edited = updateStrips(committed, ids, ({ id }) => ({
    loop: isEndless ? -1 : lastRepeat(id),
  }));
  commit(text`Change ${text`Repeat`}`, withGapsHeld(editor, edited));
}

export function setReversed(editor: Editor, ids: readonly Id[], reverse: boolean): void {
  const { committed, commit } = editor.document.getState();
  const refusal = whyLinked(committed, ids);
  if (refusal) notify(editor, refusal);
  else commit(text`Change ${text`Reverse`}`, updateStrips(committed, ids, { reverse }));
}
