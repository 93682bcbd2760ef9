import type { Text } from '../../base/text';
import { moveLinked } from '../../project/edits/links';
import { placeMedia, removeMedia } from '../../project/edits/media';
import type { Edge } from '../../project/edits/trim';
import { endOf, isStripRef, type MediaRef, startOf } from '../../project/media';
import type { Editor } from '../state/editor';
import { commitEdit } from '../state/editor';
import { trimLinked } from '../state/edits/retime';
import { playheadFrame } from '../state/playhead';
import { select, selectedMedia, subjectOf } from '../state/selection';
import type { Action } from './action';
import { canReachPlayhead } from './strips';

/** Does to a sound, a camera or a marker what the action of that `label` does to motion strips. */
type MediaRun = (editor: Editor, ref: MediaRef, label: Text) => void;

function nudge(frames: number): MediaRun {
  return (editor, ref, label) =>
    commitEdit(editor, label, (project) =>
      isStripRef(ref)
        ? moveLinked(project, { media: [ref] }, frames / project.fps)
        : placeMedia(project, ref, startOf(project, ref) + frames / project.fps),
    );
}

function trim(edge: Edge): MediaRun {
  return (editor, ref, label) => {
    if (!isStripRef(ref)) return;
    const strip = subjectOf(editor).project[ref.lane][ref.index];
    const end = endOf(editor.content.getState(), ref.lane, strip);
    if (!canReachPlayhead(editor, edge, strip.start, end)) return;
    commitEdit(editor, label, (project) =>
      trimLinked(editor, project, ref, edge, playheadFrame(editor)),
    );
  };
}

const remove: MediaRun = (editor, ref, label) => {
  select(editor, { kind: 'none' });
  commitEdit(editor, label, (project) => removeMedia(project, [ref]));
};

/** By the ids of the actions on motion strips. */
const MEDIA_RUNS: Partial<Record<string, { run: MediaRun; suitsMarkers?: true }>> = {
  'strip.earlier': { run: nudge(-1), suitsMarkers: true },
  'strip.later': { run: nudge(1), suitsMarkers: true },
  'strip.trimStart': { run: trim('start') },
  'strip.trimEnd': { run: trim('end') },
  'strip.delete': { run: remove, suitsMarkers: true },
};

/** The same action, which also works on selected media if that makes sense. */
export function alsoForMedia(action: Action): Action {
  const own = MEDIA_RUNS[action.id];
  if (!own) return action;
  const subject = (editor: Editor): MediaRef | undefined => {
    const ref = selectedMedia(editor);
    return ref && (own.suitsMarkers || isStripRef(ref)) ? ref : undefined;
  };
  return {
    ...action,
    whyDisabled: (editor) => (subject(editor) ? null : (action.whyDisabled?.(editor) ?? null)),
    run(editor) {
      const ref = subject(editor);
      if (ref) own.run(editor, ref, action.label);
      else action.run(editor);
    },
  };
}
