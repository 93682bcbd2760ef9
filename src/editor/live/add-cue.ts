import { text } from '../../base/text';
import { addCue } from '../../project/edits/cues';
import { addLayer } from '../../project/edits/layers';
import type { Id } from '../../project/schema';
import { stripDefaults } from '../../runtime/strip-defaults';
import { findClip } from '../../runtime/summary';
import { freeKey } from '../actions/cue-keys';
import { newLayerName } from '../actions/layers';
import type { Editor } from '../state/editor';
import { notifyNoRoom } from '../state/notices';
import { contextOf, select } from '../state/selection';
import type { ClipName } from '../state/view';

const FADE_SECONDS = 0.2;

/** Makes a cue of a clip, on a layer or else on a new one, as one undo step, and selects it. */
export function addClipAsCue(editor: Editor, name: ClipName, layer?: Id): void {
  const { project, character, characterIndex } = contextOf(editor);
  const target =
    layer === undefined
      ? addLayer(project, characterIndex, { name: newLayerName(character) })
      : { project, id: layer };
  const file = editor.content.getState().files[name.file];
  const clip = file && findClip(file, name.clip);
  const fade = Math.min(FADE_SECONDS, (clip?.durationSeconds ?? 1) / 2);
  const added = addCue(target.project, target.id, {
    ...name,
    key: freeKey(project),
    fadeIn: fade,
    fadeOut: fade,
    ...(clip && stripDefaults(file, clip, { isOverlay: true, isLive: true })),
  });
  const { commit } = editor.document.getState();
  if (added.project === project) notifyNoRoom(editor, text`Add cue`);
  else if (commit(text`Add cue`, added.project)) select(editor, { kind: 'cue', id: added.id });
}
