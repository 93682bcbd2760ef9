import { type Text, text } from '../../base/text';
import { findHolder } from '../../project/edits/cues';
import { type ClipSeconds, findStrip } from '../../project/edits/find';
import type { Group } from '../../project/edits/links';
import type { TimedRef } from '../../project/edits/timed';
import type { MediaRef } from '../../project/media';
import type { Character, Id, Layer, Project } from '../../project/schema';
import { clipLengths, type FileSummaries } from './clips';
import { type Editor, useDocument, useView } from './editor';
import { memoizeLast } from './memoize';
import type { Selection } from './view';

/** The committed project, the selected character and the selection, without stale ids. */
export interface EditContext {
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

export function contextOf({ document, view, content }: Editor): EditContext {
  const { selection, character } = view.getState();
  return lastSubject(document.getState().committed, character, selection, content.getState().files);
}

/** Memoised: every button's `whyDisabled` calls it on each drag step and playback frame. */
const lastSubject = memoizeLast(findSubject);

function findSubject(
  project: Project,
  wanted: number,
  selection: Selection,
  files: FileSummaries,
): EditContext {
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
  return contextOf(editor).ids.length > 0 ? null : text`Select a strip first.`;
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

export function useIsSelected({ lane, index }: MediaRef): boolean {
  return useView(({ selection: s }) => s.kind === 'media' && s.lane === lane && s.index === index);
}

/** The selected motion strips, or the selected sound, camera or marker. */
export function selectedGroup(editor: Editor): Group {
  const ref = selectedMedia(editor);
  return { ids: contextOf(editor).ids, media: ref ? [ref] : [] };
}

/** Selects a group's strip in the selected media lane, or else its motion strips or first media. */
export function selectGroup(editor: Editor, { ids, media }: Group): void {
  const ref = media.find(({ lane }) => lane === selectedMedia(editor)?.lane);
  if (ref) selectMedia(editor, ref);
  else if (ids.length > 0) selectStrips(editor, [...ids]);
  else if (media.length > 0) selectMedia(editor, media[0]);
}

/** The selected timed item, such as a pin, unless an undo has taken it away. */
export function selectedTimed(editor: Editor): TimedRef | undefined {
  const { selection, character, characterIndex } = contextOf(editor);
  if (selection.kind !== 'timed') return undefined;
  const { lane, index } = selection;
  return character[lane][index] && { character: characterIndex, lane, index };
}

export function selectTimed(editor: Editor, { character, lane, index }: TimedRef): void {
  selectCharacter(editor, character, { kind: 'timed', lane, index });
}

/** The index of the selected range, if it still exists. */
export function selectedRange({ view, document }: Editor): number | undefined {
  const { selection } = view.getState();
  const { ranges } = document.getState().committed;
  return selection.kind === 'range' && selection.index < ranges.length
    ? selection.index
    : undefined;
}

/** Shows a character's layers on the timeline, and by default its settings in the inspector. */
export function selectCharacter(
  { view }: Editor,
  character: number,
  selection: Selection = { kind: 'character' },
): void {
  const isSame = view.getState().character === character;
  view.setState({ character, selection, ...(!isSame && { selectedNode: null }) });
}

/** Reselects when undo removes the selected character. Returns the function that unsubscribes. */
export function keepSelectionInCast(editor: Editor): () => void {
  return editor.document.subscribe(({ project: { characters } }) => {
    if (editor.view.getState().character >= characters.length)
      selectCharacter(editor, characters.length - 1, { kind: 'none' });
  });
}
