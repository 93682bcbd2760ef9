import { type Text, text } from '../../base/text';
import {
  addCharacter,
  copyBorrowedLayers,
  type RigOf,
  removeCharacter,
} from '../../project/edits/cast';
import { entryFor } from '../../project/edits/mask';
import { addProp, removeProp } from '../../project/edits/props';
import type { Project } from '../../project/schema';
import { listBones } from '../../rig/rig';
import type { FileSummary } from '../../runtime/summary';
import { t } from '../locale/language';
import type { Editor } from '../state/editor';
import { selectCharacter, subjectOf } from '../state/selection';
import type { Action } from './action';

export function rigsOf({ content }: Editor): RigOf {
  const { files } = content.getState();
  return (model) => files[model]?.rig;
}

/** Whether a file could stand on the stage and be posed. */
export function canAct({ rig }: FileSummary): boolean {
  return rig.kind === 'skeleton' && rig.bones.length > 0;
}

export function addToCast(model: string, label: Text = text`Add to the cast`): Action {
  return {
    id: `cast.add ${model}`,
    label,
    menu: 'character',
    whyDisabled({ content }) {
      const file: FileSummary | undefined = content.getState().files[model];
      return file && canAct(file) ? null : text`It has no skeleton.`;
    },
    run(editor) {
      const { committed, commit } = editor.document.getState();
      if (!commit(text`Add character`, addCharacter(committed, model, t`Base`))) return;
      selectCharacter(editor, committed.characters.length);
    },
  };
}

export function holdAsProp(model: string, label: Text = text`Hold as a prop`): Action {
  return {
    id: `cast.prop ${model}`,
    label,
    menu: 'character',
    whyDisabled(editor) {
      const { files, cast } = editor.content.getState();
      if (!files[model]?.hasMesh) return text`It has no mesh.`;
      const bones = cast[subjectOf(editor).characterIndex]?.model.rig.bones ?? [];
      return bones.length > 0 ? null : text`The character has no bone to hold it with.`;
    },
    run(editor) {
      const { committed, commit } = editor.document.getState();
      if (commit(text`Add prop`, withHeldProp(editor, committed, model))) selectLastProp(editor);
    },
  };
}

/** Gives the selected character a prop, on the selected bone or else in the right hand. */
export function withHeldProp(editor: Editor, project: Project, model: string): Project {
  const { character, characterIndex } = subjectOf(editor);
  const rig = rigsOf(editor)(character.model);
  const bones = rig ? listBones(rig) : [];
  const wanted = editor.view.getState().selectedNode ?? rig?.roles.rightHand;
  const holder = bones.find(({ node }) => node === wanted) ?? bones.at(0);
  const bone = rig && holder ? entryFor(rig, holder) : 'rightHand';
  return addProp(project, characterIndex, { model, bone });
}

/** Selects the prop that was just added, ready to be moved. */
export function selectLastProp(editor: Editor): void {
  const { character, characterIndex } = subjectOf(editor);
  selectCharacter(editor, characterIndex, { kind: 'prop', index: character.props.length - 1 });
  editor.view.setState({ tool: 'move' });
}

export function removeFromCast(index: number): Action {
  return {
    id: 'cast.remove',
    label: text`Remove the character`,
    menu: 'character',
    whyDisabled: ({ document }) =>
      document.getState().committed.characters.length > 1
        ? null
        : text`A project needs one character.`,
    run(editor) {
      const { committed, commit } = editor.document.getState();
      const { character } = editor.view.getState();
      const stays = character > index ? character - 1 : character === index ? 0 : character;
      editor.view.setState({ character: stays, selection: { kind: 'none' }, selectedNode: null });
      commit(text`Remove character`, removeCharacter(committed, index, rigsOf(editor)));
    },
  };
}

export function dropProp(character: number, index: number): Action {
  return {
    id: 'cast.dropProp',
    label: text`Remove the prop`,
    menu: 'character',
    run(editor) {
      const { committed, commit } = editor.document.getState();
      selectCharacter(editor, character);
      commit(text`Remove prop`, removeProp(committed, character, index));
    },
  };
}

export const copyLayers: Action = {
  id: 'cast.copyLayers',
  label: text`Make the shared layers its own`,
  menu: 'character',
  whyDisabled: (editor) =>
    subjectOf(editor).character.layersFrom === undefined
      ? text`The character plays only its own layers.`
      : null,
  run(editor) {
    const { project, characterIndex } = subjectOf(editor);
    const next = copyBorrowedLayers(project, characterIndex, rigsOf(editor));
    editor.document.getState().commit(text`Copy shared layers`, next);
  },
};

const nextCharacter: Action = {
  id: 'cast.next',
  label: text`Select the next character`,
  menu: 'character',
  keys: ['Shift+C'],
  run(editor) {
    const { project, characterIndex } = subjectOf(editor);
    selectCharacter(editor, (characterIndex + 1) % project.characters.length);
  },
};

function removal(editor: Editor): Action | undefined {
  const { selection, characterIndex } = subjectOf(editor);
  if (selection.kind === 'prop') return dropProp(characterIndex, selection.index);
  return selection.kind === 'character' ? removeFromCast(characterIndex) : undefined;
}

const removeSelected: Action = {
  id: 'cast.removeSelected',
  label: text`Remove the character or prop`,
  menu: 'character',
  keys: ['Delete', 'Backspace'],
  whyDisabled(editor) {
    const action = removal(editor);
    return action ? (action.whyDisabled?.(editor) ?? null) : text`Select it in the cast.`;
  },
  run: (editor) => removal(editor)?.run(editor),
};

export const castActions: Action[] = [nextCharacter, removeSelected, copyLayers];
