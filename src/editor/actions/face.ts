import { text } from '../../base/text';
import { eyelidsOf } from '../../bind/face/eyelids';
import type { ConfiguredRig } from '../../bind/options';
import { findSpan } from '../../project/edits/find';
import { updateCharacter } from '../../project/edits/settings';
import { clamp } from '../../rig/math';
import { NO_EYELIDS } from '../../runtime/blinks';
import { fileRequest } from '../../runtime/request';
import { commitEdit, type Editor } from '../state/editor';
import { seek } from '../state/playhead';
import { contextOf, select, selectedMedia } from '../state/selection';
import type { Action } from './action';

/** The selected character's model, if it has been read. */
function faceOf(editor: Editor): ConfiguredRig | undefined {
  const { project, character, characterIndex } = contextOf(editor);
  const rig = editor.content.getState().cast[characterIndex]?.model.rig;
  return rig && { rig, settings: fileRequest(project, character.model).settings };
}

export const showFace: Action = {
  id: 'face.show',
  label: text`Edit face`,
  keys: ['V'],
  run(editor) {
    const { project, ids, clipSeconds } = contextOf(editor);
    const span = ids.length === 1 ? findSpan(project, ids[0], clipSeconds)?.span : undefined;
    // The panel edits the face at the playhead.
    if (span?.strip.morphs)
      seek(editor, clamp(editor.transport.getState().time, span.start, span.end));
    select(editor, { kind: 'face', id: span?.strip.id });
  },
};

export const toggleBlink: Action = {
  id: 'face.blink',
  label: text`Blink`,
  isChecked: (editor) => contextOf(editor).character.blink,
  whyDisabled(editor) {
    const face = faceOf(editor);
    return contextOf(editor).character.blink || (face && eyelidsOf(face)) ? null : NO_EYELIDS;
  },
  run(editor) {
    const { character, characterIndex } = contextOf(editor);
    commitEdit(editor, toggleBlink.label, (project) =>
      updateCharacter(project, characterIndex, { blink: !character.blink }),
    );
  },
};

/** The index of the selected sound, or of the only one. */
function voiceIndex(editor: Editor): number | undefined {
  const ref = selectedMedia(editor);
  if (ref?.lane === 'sounds') return ref.index;
  return contextOf(editor).project.sounds.length === 1 ? 0 : undefined;
}

export const lipSyncSound: Action = {
  id: 'face.lipSync',
  label: text`Lip-sync to the sound`,
  whyDisabled: (editor) => (voiceIndex(editor) === undefined ? text`Select a sound first.` : null),
  async run(editor) {
    const { commitLipSync } = await import('../state/edits/lip-sync');
    await commitLipSync(editor, lipSyncSound.label, voiceIndex(editor) ?? 0, faceOf(editor));
  },
};
