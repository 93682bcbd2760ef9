import { type Text, text } from '../../../base/text';
import { updateLayer } from '../../../project/edits/layers';
import { updateStrips } from '../../../project/edits/strips';
import { cyclesOverCycle, leftInPlace, syncProblem } from '../../../project/locomotion';
import type { Id, Layer } from '../../../project/schema';
import type { CompiledCharacter } from '../../../runtime/evaluator';
import { commitEdit, type Editor } from '../editor';
import { dismiss, notify } from '../notices';
import { contextOf } from '../selection';

export const KEEP_IN_STEP = text`Keep in step`;

/** Turns on a layer's `sync`. A cycle in place that it mixes with one that travels is made to travel too. */
export function keepInStep(editor: Editor, layer: Layer): void {
  const compiled = compiledOf(editor);
  const index = compiled ? plannedIndex(compiled, layer) : -1;
  const inPlace = compiled && index >= 0 ? leftInPlace(compiled.rig, compiled.layers, index) : [];
  const ids = inPlace.map(({ source }) => Number(source));
  commitEdit(editor, KEEP_IN_STEP, (project) =>
    updateStrips(updateLayer(project, layer.id, { sync: true }), ids, { travel: true }),
  );
}

/** Why a layer's `sync` does not make a good gait, if it does not. */
export function problemInStep(compiled: CompiledCharacter, layer: Layer): Text | undefined {
  const index = plannedIndex(compiled, layer);
  return index < 0 ? undefined : syncProblem(compiled.rig, compiled.layers, index);
}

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
    const ids = layersOutOfStep(editor).map(({ id }) => id);
    if (offered && !ids.includes(offered.layer)) {
      dismiss(editor, offered.notice);
      offered = undefined;
    }
    // A project that has just been opened is as its author wanted it.
    const isUnedited = past.length + future.length === 0;
    if (isUnedited) seen.clear();
    const fresh = ids.findLast((id) => !seen.has(id));
    for (const id of ids) seen.add(id);
    if (fresh === undefined || isUnedited) return;

    const run = (): void => {
      const layer = contextOf(editor).character.layers.find(({ id }) => id === fresh);
      if (layer) keepInStep(editor, layer);
    };
    const what = text`Both layers play cycles, which will drift in and out of step.`;
    const notice = notify(editor, what, { offer: { label: KEEP_IN_STEP, run } });
    offered = { notice, layer: fresh };
  });
}

/** The selected character's layers that could have `sync`, and do not. */
function layersOutOfStep(editor: Editor): Layer[] {
  const compiled = compiledOf(editor);
  if (!compiled || compiled.layers.length < 2) return [];
  return contextOf(editor).character.layers.filter((layer) => {
    const index = layer.sync ? -1 : plannedIndex(compiled, layer);
    return index > 0 && cyclesOverCycle(compiled.rig, compiled.layers, index);
  });
}

function compiledOf({ content, view }: Editor): CompiledCharacter | undefined {
  return content.getState().cast[view.getState().character]?.evaluator.compiled;
}

/** A plan leaves out the layers that cannot be seen, and adds borrowed ones. */
function plannedIndex({ layers }: CompiledCharacter, { id }: Layer): number {
  return layers.findIndex(({ source }) => source === id);
}
