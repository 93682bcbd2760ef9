import { carryLinks } from '../../project/edits/carry-links';
import { trimMedia } from '../../project/edits/media';
import type { Edge } from '../../project/edits/trim';
import type { MediaRef, StripLane } from '../../project/media';
import type { Project } from '../../project/schema';
import type { Editor } from '../state/editor';
import { lengthsOf, withGapsHeld } from '../timeline/retime';

/** Finishes an edit of a sound's or a camera's timing, by keeping what is linked to it in step. */
export function followMedia(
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
  return followMedia(
    editor,
    project,
    trimMedia(project, ref, edge, time, editor.content.getState()),
    ref,
  );
}
