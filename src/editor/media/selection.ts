import type { Text } from '../../base/text';
import type { Group } from '../../project/edits/links';
import type { AddedMedia } from '../../project/edits/media';
import { type MediaRef, mediaRefs, STRIP_LANES } from '../../project/media';
import type { Id, Project } from '../../project/schema';
import { type Editor, useView } from '../state/editor';
import { reportFailure } from '../state/notices';
import { select, selectStrips, subjectOf } from '../timeline/selection';

/** The selected sound, camera or marker, unless an undo has taken it away. */
export function selectedMedia({ view, document }: Editor): MediaRef | undefined {
  const { selection } = view.getState();
  if (selection.kind !== 'media') return undefined;
  const { lane, index } = selection;
  return document.getState().committed[lane][index] ? { lane, index } : undefined;
}

export function selectMedia(editor: Editor, { lane, index }: MediaRef): void {
  select(editor, { kind: 'media', lane, index });
}

/** Makes one undo step of an edit that adds a sound, a camera or a marker, and selects that. */
export function commitMedia(editor: Editor, label: Text, add: () => AddedMedia): boolean {
  try {
    const { project, ref } = add();
    const isTaken = editor.document.getState().commit(label, project);
    if (isTaken) selectMedia(editor, ref);
    return isTaken;
  } catch (error) {
    // The strip would start after the timeline's limit.
    reportFailure(editor, error);
    return false;
  }
}

export function useIsSelected({ lane, index }: MediaRef): boolean {
  return useView(({ selection: s }) => s.kind === 'media' && s.lane === lane && s.index === index);
}

/** The selected motion strips, or the selected sound, camera or marker. */
export function selectedGroup(editor: Editor): Group {
  const ref = selectedMedia(editor);
  return { ids: subjectOf(editor).ids, media: ref ? [ref] : [] };
}

/** What to split: a selected sound or camera, or else `ids`, and with no selection all media too. */
export function groupToSplit(editor: Editor, ids: readonly Id[]): Group {
  const ref = selectedMedia(editor);
  if (ref && ref.lane !== 'markers') return { ids: [], media: [ref] };
  const { project, layer } = subjectOf(editor);
  return { ids, media: layer ? [] : mediaRefs(project, STRIP_LANES) };
}

/** Selects a group's motion strips, or its strip in the lane that is being worked on. */
export function selectPieces(editor: Editor, { ids, media }: Group): void {
  const ref = media.find(({ lane }) => lane === selectedMedia(editor)?.lane);
  if (ref) selectMedia(editor, ref);
  else if (ids.length > 0) selectStrips(editor, [...ids]);
  else if (media.length > 0) selectMedia(editor, media[0]);
}

export function commitEdit(editor: Editor, label: Text, edit: (project: Project) => Project): void {
  const document = editor.document.getState();
  document.commit(label, edit(document.committed));
}
