import { type Text, text } from '../../base/text';
import { addCharacter, copyBorrowedLayers, removeCharacter } from '../../project/edits/cast';
import { removeProp } from '../../project/edits/props';
import type { FileSummary } from '../../runtime/summary';
import { t } from '../locale/language';
import { commitEdit, type Editor } from '../state/editor';
import { addHeldProp, rigsOf, whyNotHeld } from '../state/edits/cast';
import { contextOf, selectCharacter } from '../state/selection';
import type { Action } from './action';

/** Whether a file has bones to pose, and so can be a character. */
export function hasSkeleton({ rig }: FileSummary): boolean {
  return rig.kind === 'skeleton' && rig.bones.length > 0;
}

export function addToCast(model: string, label: Text = text`Add to the cast`): Action {
  return {
    id: `cast.add ${model}`,
    label,
    whyDisabled({ content }) {
      const file: FileSummary | undefined = content.getState().files[model];
      return file && hasSkeleton(file) ? null : text`It has no skeleton.`;
    },
    run(editor) {
      const { committed, commit } = editor.document.getState();
      const added = addCharacter(committed, model, t`Base`, rigsOf(editor)(model));
      if (!commit(text`Add character`, added)) return;
      selectCharacter(editor, committed.characters.length);
    },
  };
}

export function holdAsProp(model: string, label: Text = text`Hold as a prop`): Action {
  return {
    id: `cast.prop ${model}`,
    label,
    whyDisabled: (editor) => whyNotHeld(editor, model),
    run: (editor) => addHeldProp(editor, model),
  };
}

export function removeFromCast(index: number): Action {
  return {
    id: 'cast.remove',
    label: text`Remove the character`,
    whyDisabled: ({ document }) =>
      document.getState().committed.characters.length > 1
        ? null
        : text`A project needs one character.`,
    run(editor) {
      const { character } = editor.view.getState();
      const stays = character > index ? character - 1 : character === index ? 0 : character;
      editor.view.setState({ character: stays, selection: { kind: 'none' }, selectedNode: null });
      commitEdit(editor, text`Remove character`, (p) => removeCharacter(p, index, rigsOf(editor)));
    },
  };
}

export function removePropAction(character: number, index: number): Action {
  return {
    id: 'cast.dropProp',
    label: text`Remove the prop`,
    run(editor) {
      selectCharacter(editor, character);
      commitEdit(editor, text`Remove prop`, (project) => removeProp(project, character, index));
    },
  };
}

export const copyLayers: Action = {
  id: 'cast.copyLayers',
  label: text`Make the shared layers its own`,
  whyDisabled: (editor) =>
    contextOf(editor).character.layersFrom === undefined
      ? text`The character plays only its own layers.`
      : null,
  run(editor) {
    const { project, characterIndex } = contextOf(editor);
    const next = copyBorrowedLayers(project, characterIndex, rigsOf(editor));
    editor.document.getState().commit(text`Copy shared layers`, next);
  },
};

const nextCharacter: Action = {
  id: 'cast.next',
  label: text`Select the next character`,
  keys: ['Shift+C'],
  run(editor) {
    const { project, characterIndex } = contextOf(editor);
    selectCharacter(editor, (characterIndex + 1) % project.characters.length);
  },
};

function removeActionOf(editor: Editor): Action | undefined {
  const { selection, characterIndex } = contextOf(editor);
  if (selection.kind === 'prop') return removePropAction(characterIndex, selection.index);
  return selection.kind === 'character' ? removeFromCast(characterIndex) : undefined;
}

export const removeCharacterOrProp: Action = {
  id: 'cast.removeSelected',
  label: text`Remove the character or prop`,
  whyDisabled(editor) {
    const action = removeActionOf(editor);
    return action ? (action.whyDisabled?.(editor) ?? null) : text`Select it in the cast.`;
  },
  run: (editor) => removeActionOf(editor)?.run(editor),
};

export const castActions: Action[] = [nextCharacter, removeCharacterOrProp, copyLayers];
