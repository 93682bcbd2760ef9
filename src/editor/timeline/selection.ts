import { type Text, text } from '../../base/text';
import { findHolder } from '../../project/edits/cues';
import { type ClipSeconds, findStrip } from '../../project/edits/find';
import type { Character, Id, Layer, Project } from '../../project/schema';
import { type Editor, useDocument, useView } from '../state/editor';
import type { Selection } from '../state/view';
import { clipLengths, type Files } from './clips';
import { remember } from './remember';

/** What the timeline is working on, as of the last finished gesture. Stale ids are left out. */
export interface Subject {
  project: Project;
  characterIndex: number;
  character: Character;
  clipSeconds: ClipSeconds;
  /** The selected strips. */
  ids: Id[];
  /** The selected layer, or the one that holds the selection. */
  layer: Layer | undefined;
  selection: Selection;
}

export function subjectOf({ document, view, content }: Editor): Subject {
  const { selection, character } = view.getState();
  return lastSubject(document.getState().committed, character, selection, content.getState().files);
}

/** Every button asks whether it is disabled at each step of a drag and each frame of playback. */
const lastSubject = remember(findSubject);

function findSubject(
  project: Project,
  wanted: number,
  selection: Selection,
  files: Files,
): Subject {
  const characterIndex = Math.min(wanted, project.characters.length - 1);
  const character = project.characters[characterIndex];
  const selected = new Set(selection.kind === 'strips' ? selection.ids : []);
  return {
    project,
    characterIndex,
    character,
    clipSeconds: clipLengths(files, character.model),
    ids: character.layers.flatMap(({ strips }) =>
      strips.map(({ id }) => id).filter((id) => selected.has(id)),
    ),
    layer: layerOfSelection(project, character, selection),
    selection,
  };
}

export function layerOfSelection(
  project: Project,
  { layers }: Character,
  selection: Selection,
): Layer | undefined {
  if (selection.kind === 'layer') return layers.find(({ id }) => id === selection.id);
  if (selection.kind === 'window') return findStrip(project, selection.id)?.layer;
  if (selection.kind === 'cue' || selection.kind === 'event')
    return findHolder(project, selection.id);
  if (selection.kind !== 'strips') return undefined;
  const ids = new Set(selection.ids);
  return layers.find(({ strips }) => strips.some(({ id }) => ids.has(id)));
}

/** The `whyDisabled` of an action on the selected strips. */
export function needsStrips(editor: Editor): Text | null {
  return subjectOf(editor).ids.length > 0 ? null : text`Select a strip first.`;
}

export function select(editor: Editor, selection: Selection): void {
  editor.view.setState({ selection });
}

export function selectStrips(editor: Editor, ids: Id[]): void {
  select(editor, ids.length > 0 ? { kind: 'strips', ids } : { kind: 'none' });
}

/** The index of the character whose layers are shown. */
export function useCharacterIndex(): number {
  const wanted = useView((view) => view.character);
  return useDocument(({ project }) => Math.min(wanted, project.characters.length - 1));
}

export function useCharacter(): Character {
  const index = useCharacterIndex();
  return useDocument(({ project }) => project.characters[index] ?? project.characters[0]);
}
