import { type Text, text } from '../../../base/text';
import type { RigOf } from '../../../project/edits/cast';
import { entryFor } from '../../../project/edits/mask';
import { addProp } from '../../../project/edits/props';
import type { Project } from '../../../project/schema';
import { listBones } from '../../../rig/rig';
import { commitEdit, type Editor } from '../editor';
import { contextOf, selectCharacter } from '../selection';
import { setModel } from './files';

export function rigsOf({ content }: Editor): RigOf {
  const { files } = content.getState();
  return (model) => files[model]?.rig;
}

/** Gives the selected character a prop, on the selected bone or else in the right hand. */
export function withHeldProp(editor: Editor, project: Project, model: string): Project {
  const { character, characterIndex } = contextOf(editor);
  const rig = rigsOf(editor)(character.model);
  const bones = rig ? listBones(rig) : [];
  const wanted = editor.view.getState().selectedNode ?? rig?.roles.rightHand;
  const holder = bones.find(({ node }) => node === wanted) ?? bones.at(0);
  const bone = rig && holder ? entryFor(rig, holder) : 'rightHand';
  return addProp(project, characterIndex, { model, bone });
}

/** Selects the prop that was just added, ready to be moved. */
export function selectLastProp(editor: Editor): void {
  const { character, characterIndex } = contextOf(editor);
  selectCharacter(editor, characterIndex, { kind: 'prop', index: character.props.length - 1 });
  editor.view.setState({ tool: 'move' });
}

/** Why the selected character cannot hold `model` as a prop, or null if it can. */
export function whyNotHeld(editor: Editor, model: string): Text | null {
  const { files, cast } = editor.content.getState();
  if (!files[model]?.hasMesh) return text`It has no mesh.`;
  const bones = cast[contextOf(editor).characterIndex]?.model.rig.bones ?? [];
  return bones.length > 0 ? null : text`The character has no bone to hold it with.`;
}

export function addHeldProp(editor: Editor, model: string): void {
  if (whyNotHeld(editor, model)) return;
  if (commitEdit(editor, text`Add prop`, (p) => withHeldProp(editor, p, model)))
    selectLastProp(editor);
}

/** Gives the selected character another model. */
export function changeModel(editor: Editor, model: string): void {
  const { character } = editor.view.getState();
  commitEdit(editor, text`Change character`, (p) => setModel(p, character, model, rigsOf(editor)));
  editor.view.setState({ selectedNode: null });
}
