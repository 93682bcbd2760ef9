import { text } from '../../../base/text';
import { updateLayer } from '../../../project/edits/layers';
import { clipOfStrip } from '../../../runtime/summary';
import type { Editor } from '../editor';
import { untilSettled } from '../jobs';
import { UPPER_BODY } from '../mask-presets';
import { dismiss, notify } from '../notices';
import { contextOf } from '../selection';
import { chooseSpace } from './mask-space';

/**
 * The first body clip on an upper layer hides the layers beneath, which is seldom wanted. Offers an
 * upper-body mask, in the space from `chooseSpace`, until the next edit.
 */
export function offerMask(editor: Editor): void {
  const { project, character, characterIndex, layer } = contextOf(editor);
  const { files } = editor.content.getState();
  if (layer?.strips.length !== 1 || layer.mask || layer.mode === 'additive') return;
  const beneath = character.layers.slice(0, character.layers.indexOf(layer));
  const covers = beneath.some(({ strips }) => strips.length > 0);
  const isHumanoid = files[character.model]?.rig.roles.spine !== undefined;
  if (!covers || !isHumanoid) return;
  if (!clipOfStrip(files, character.model, layer.strips[0])?.movesBody) return;

  const maskLayer = (): void => {
    const { committed, commit } = editor.document.getState();
    // The user went on to something else while the clip was being fitted.
    if (committed !== project) return;
    const { mask } = UPPER_BODY;
    const bound = editor.content.getState().cast[characterIndex]?.bound;
    const space = bound ? chooseSpace(bound, { ...layer, mask }) : layer.space;
    commit(text`Edit the mask`, updateLayer(committed, layer.id, { mask, space }));
  };
  const run = (): void => {
    if (editor.content.getState().settled) maskLayer();
    else untilSettled(editor).then(maskLayer);
  };
  const offer = { label: text`Upper body only`, run };
  const notice = notify(editor, text`The new layer plays on the whole body.`, { offer });
  const stop = editor.document.subscribe((now, before) => {
    if (now.committed === before.committed) return;
    stop();
    dismiss(editor, notice);
  });
}
