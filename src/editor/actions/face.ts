import { baseName } from '../../base/paths';
import { type Text, text } from '../../base/text';
import { fitCurves } from '../../bind/face/curves';
import { eyelidsOf } from '../../bind/face/eyelids';
import type { ConfiguredRig } from '../../bind/options';
import { NO_VOICE, sliceSound } from '../../media/sound/sound';
import { addLipSync } from '../../project/edits/face-strips';
import { findSpan } from '../../project/edits/find';
import { updateCharacter } from '../../project/edits/settings';
import { clamp } from '../../rig/math';
import { NO_EYELIDS } from '../../runtime/blinks';
import { fileRequest } from '../../runtime/request';
import { t } from '../locale/language';
import { commitEdit, type Editor } from '../state/editor';
import { commitAdvised } from '../state/edits/join';
import { notify } from '../state/notices';
import { seek } from '../state/playhead';
import { contextOf, select, selectedMedia, selectStrips } from '../state/selection';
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

function whyNoLipSync(face: ConfiguredRig | undefined): Text | null {
  return face && fitCurves({ aa: 1 }, face).tracks.length > 0
    ? null
    : text`The character has no morph that opens its mouth. Choose one as "aa" in its face table.`;
}

export const lipSyncSound: Action = {
  id: 'face.lipSync',
  label: text`Lip-sync to the sound`,
  whyDisabled: (editor) => (voiceIndex(editor) === undefined ? text`Select a sound first.` : null),
  async run(editor) {
    const { project, characterIndex: character } = contextOf(editor);
    const index = voiceIndex(editor) ?? 0;
    const { file, in: from, out, speed } = project.sounds[index];
    const sound = editor.content.getState().sounds[file];
    const refusal = sound
      ? whyNoLipSync(faceOf(editor))
      : text`${baseName(file)} has not been loaded.`;
    if (refusal) notify(editor, refusal, { tone: 'warning' });
    if (refusal || !sound) return;
    await commitAdvised(
      editor,
      lipSyncSound.label,
      (engine) => engine.lipSync(sliceSound(sound, from, out), { fps: project.fps, speed }),
      (morphs) => {
        if (!morphs) {
          notify(editor, NO_VOICE, { tone: 'warning', file: baseName(file) });
          return project;
        }
        const added = addLipSync(project, { character, layerName: t`Lip-sync` }, index, morphs);
        selectStrips(editor, [added.id]);
        return added.project;
      },
      text`Listening to ${baseName(file)}…`,
    );
  },
};
