import { text } from '../../base/text';
import { entryFor } from '../../project/edits/mask';
import { addSpring } from '../../project/edits/springs';
import { findBone } from '../../rig/mask';
import { listBones } from '../../rig/rig';
import type { Editor } from '../state/editor';
import { type Action, togglePreference } from './action';

export const previewPhysics: Action = {
  id: 'physics.preview',
  label: text`Preview hair and cloth`,
  keys: ['H'],
  ...togglePreference('previewPhysics'),
};

export const showPhysics: Action = {
  id: 'physics.show',
  label: text`Show bodies and springs`,
  keys: ['Shift+H'],
  ...togglePreference('showPhysics'),
};

export const makeSpringy: Action = {
  id: 'physics.makeSpringy',
  label: text`Make the bone springy`,
  whyDisabled(editor) {
    const { character, selectedNode } = editor.view.getState();
    const member = editor.content.getState().cast[character];
    if (!member || selectedNode === null || !member.model.rig.bones.includes(selectedNode)) {
      return text`Pick a bone in the bone tree or the viewport.`;
    }
    const { rig, settings } = member.evaluator.compiled;
    const isTaken =
      settings.springs.some(({ bone }) => findBone(rig, bone) === selectedNode) ||
      rig.mmd?.bodies.some(({ node, mode }) => node === selectedNode && mode !== 'follow') ||
      rig.vrm?.springs.some(({ joints }) => joints.some(({ node }) => node === selectedNode));
    return isTaken ? text`That bone has physics already.` : null;
  },
  run: (editor) => addSpringAt(editor, editor.view.getState().selectedNode),
};

/** Adds a spring chain from a bone of the selected character down through its descendants. */
export function addSpringAt({ view, content, document }: Editor, node: number | null): void {
  const { character } = view.getState();
  const rig = content.getState().cast[character]?.model.rig;
  const bone = rig && listBones(rig).find((each) => each.node === node);
  if (!bone) return;
  const { committed, commit } = document.getState();
  commit(text`Make springy`, addSpring(committed, character, entryFor(rig, bone)));
}
