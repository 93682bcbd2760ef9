import type { Editor } from './editor';
import { select } from './selection';
import type { ClipName, Selection } from './view';

/** Several clips of the library can be selected together, to be exported as a set. */

export function isSameClip(a: ClipName, b: ClipName): boolean {
  return a.file === b.file && a.clip === b.clip;
}

/** The selected clips of the library, in the order in which they were picked. */
export function selectedClips(selection: Selection): readonly ClipName[] {
  if (selection.kind !== 'file') return [];
  const { path, clip, clips } = selection;
  return clips ?? (clip === undefined ? [] : [{ file: path, clip }]);
}

/** The inspector shows the file of `lead`, and a run of clips is selected from it. */
export function selectClips(editor: Editor, clips: readonly ClipName[], lead = clips.at(-1)): void {
  select(
    editor,
    lead ? { kind: 'file', path: lead.file, clip: lead.clip, clips } : { kind: 'none' },
  );
}

export function toggleClip(editor: Editor, name: ClipName): void {
  const before = selectedClips(editor.view.getState().selection);
  const others = before.filter((other) => !isSameClip(other, name));
  selectClips(editor, others.length < before.length ? others : [...before, name]);
}

/** Selects the clips of `listed` from the one that was last clicked as far as `name`. */
export function selectClipsTo(editor: Editor, listed: readonly ClipName[], name: ClipName): void {
  const { selection } = editor.view.getState();
  const to = listed.findIndex((other) => isSameClip(other, name));
  const lead = listed.findIndex(
    ({ file, clip }) =>
      selection.kind === 'file' && selection.path === file && selection.clip === clip,
  );
  const from = lead < 0 ? to : lead;
  selectClips(editor, listed.slice(Math.min(from, to), Math.max(from, to) + 1), listed[from]);
}
