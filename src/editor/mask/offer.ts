import { text } from '../../core/text';
import { updateLayer } from '../../project/edits/layers';
import { clipOfStrip } from '../../runtime/summary';
import type { Editor } from '../state/editor';
import { dismiss, notify } from '../state/notices';
import { subjectOf } from '../timeline/selection';
import { UPPER_BODY } from './presets';

/**
 * The first body clip on a later layer hides all that is beneath, which is seldom the aim. This offers
 * the commonest mask, until the next edit.
 */
export function offerMask(editor: Editor): void {
  const { character, layer } = subjectOf(editor);
  const { files } = editor.content.getState();
  if (layer?.strips.length !== 1 || layer.mask || layer.mode === 'additive') return;
  const beneath = character.layers.slice(0, character.layers.indexOf(layer));
  const covers = beneath.some(({ strips }) => strips.length > 0);
  const isHumanoid = files[character.model]?.rig.roles.spine !== undefined;
  if (!covers || !isHumanoid) return;
  if (!clipOfStrip(files, character.model, layer.strips[0])?.movesBody) return;

  const run = (): void => {
    const { committed, commit } = editor.document.getState();
    commit(text`Edit the mask`, updateLayer(committed, layer.id, { mask: UPPER_BODY.mask }));
  };
  const offer = { label: text`Upper body only`, run };
  const notice = notify(editor, text`The new layer plays on the whole body.`, { offer });
  const stop = editor.document.subscribe((now, before) => {
    if (now.committed === before.committed) return;
    stop();
    dismiss(editor, notice);
  });
}
