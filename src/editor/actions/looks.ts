import { type Text, text } from '../../base/text';
import { nameHolder } from '../../project/edits/cast';
import type { Look, Project } from '../../project/schema';
import { NO_HEAD } from '../../runtime/looks';
import type { Editor } from '../state/editor';
import { addLook, pointInView } from '../state/edits/looks';
import { contextOf, selectTimed } from '../state/selection';
import type { Action } from './action';

function needsHead(editor: Editor): Text | null {
  const rig = editor.content.getState().cast[contextOf(editor).characterIndex]?.model.rig;
  return rig?.roles.head === undefined ? NO_HEAD : null;
}

function commitLook(
  editor: Editor,
  at: Look['at'],
  before: Project = contextOf(editor).project,
): void {
  const { project, ref } = addLook(editor, before, at);
  if (editor.document.getState().commit(text`Add look`, project)) selectTimed(editor, ref);
}

/** The first of the other characters that has a head, or -1. */
function firstOther(editor: Editor): number {
  const { characterIndex } = contextOf(editor);
  return editor.content
    .getState()
    .cast.findIndex(
      (member, i) => i !== characterIndex && member?.model.rig.roles.head !== undefined,
    );
}

export const lookActions: Action[] = [
  {
    id: 'look.camera',
    label: text`Look at the camera`,
    whyDisabled: needsHead,
    run: (editor) => commitLook(editor, 'camera'),
  },
  {
    id: 'look.point',
    label: text`Look at a point`,
    whyDisabled: needsHead,
    run: (editor) => commitLook(editor, pointInView(editor)),
  },
  {
    id: 'look.character',
    label: text`Look at another character`,
    whyDisabled: (editor) =>
      needsHead(editor) ?? (firstOther(editor) < 0 ? text`Add a second character first.` : null),
    run(editor) {
      const { project, characterIndex } = contextOf(editor);
      const named = nameHolder(project, characterIndex, firstOther(editor), { bone: 'head' });
      commitLook(editor, named.target, named.project);
    },
  },
];
