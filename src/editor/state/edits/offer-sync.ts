import { text } from '../../../base/text';
import { updateLayer } from '../../../project/edits/layers';
import { cyclesOverCycle } from '../../../project/locomotion';
import type { Id, Layer } from '../../../project/schema';
import { commitEdit, type Editor } from '../editor';
import { dismiss, notify } from '../notices';
import { contextOf } from '../selection';

/**
 * Offers `sync` when an edit first has a layer cycle over another. The offer stays until it is taken
 * or has no more use. Returns the function that unsubscribes.
 */
export function offerSync(editor: Editor): () => void {
  const seen = new Set<Id>();
  let offered: { notice: number; layer: Id } | undefined;
  return editor.content.subscribe(({ settled }) => {
    const { project, committed, past, future } = editor.document.getState();
    if (!settled || project !== committed) return;
    const layers = layersOutOfStep(editor);
    if (offered && !layers.some(({ id }) => id === offered?.layer)) {
      dismiss(editor, offered.notice);
      offered = undefined;
    }
    // A project that has just been opened is as its author wanted it.
    const isUnedited = past.length + future.length === 0;
    if (isUnedited) seen.clear();
    const fresh = layers.findLast(({ id }) => !seen.has(id));
    for (const { id } of layers) seen.add(id);
    if (!fresh || isUnedited) return;

    const label = text`Keep in step`;
    const run = (): void =>
      void commitEdit(editor, label, (now) => updateLayer(now, fresh.id, { sync: true }));
    const what = text`Both layers play cycles, which will drift in and out of step.`;
    offered = { notice: notify(editor, what, { offer: { label, run } }), layer: fresh.id };
  });
}

/** The selected character's layers that could have `sync`, and do not. */
function layersOutOfStep(editor: Editor): Layer[] {
  const { character, characterIndex } = contextOf(editor);
  const compiled = editor.content.getState().cast[characterIndex]?.evaluator.compiled;
  if (!compiled) return [];
  const sources = compiled.layers.flatMap(({ sync, strips }, i) =>
    !sync && cyclesOverCycle(compiled.rig, compiled.layers, i) ? strips.map((s) => s.source) : [],
  );
  const cycling = new Set(sources);
  return character.layers.filter(({ strips }) => strips.some(({ id }) => cycling.has(String(id))));
}
