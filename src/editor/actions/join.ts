import { text } from '../../base/text';
import { legsOf, NO_FEET } from '../../bind/feet/legs';
import { findStrips } from '../../project/edits/find';
import { updateStrips } from '../../project/edits/strips';
import { listJoins } from '../../project/edits/window';
import type { Id } from '../../project/schema';
import { commitEdit, type Editor } from '../state/editor';
import { applyAdvice, openSmartJoin } from '../state/edits/join';
import { whyLinked } from '../state/edits/retime';
import { memoizeLast } from '../state/memoize';
import { notify } from '../state/notices';
import { contextOf, type EditContext, needsStrips } from '../state/selection';
import type { Action } from './action';

/** The incoming strip of the selected join. For a layer's first strip, it is the join after it. */
export function selectedJoin(editor: Editor): Id | undefined {
  return lastJoin(contextOf(editor));
}

/** Memoised: its button checks it on every frame, and it lays out a whole layer. */
const lastJoin = memoizeLast(joinOf);

function joinOf({ selection, ids, layer, clipSeconds }: EditContext): Id | undefined {
  if (selection.kind === 'window') return selection.id;
  if (ids.length === 0 || ids.length > 2) return undefined;
  const joins = listJoins(layer?.strips ?? [], clipSeconds);
  const into = joins.filter(({ b }) => ids.includes(b.strip.id));
  const from = joins.filter(({ a }) => ids.includes(a.strip.id));
  const found = ids.length === 1 ? [...into, ...from] : into.filter((join) => from.includes(join));
  return found.at(0)?.b.strip.id;
}

export const smartJoinAction: Action = {
  id: 'strip.smartJoin',
  label: text`Smart join…`,
  keys: ['J'],
  whyDisabled: (editor) =>
    selectedJoin(editor) === undefined
      ? text`Select a blend window, or two neighbouring strips.`
      : null,
  run(editor) {
    const id = selectedJoin(editor);
    if (id !== undefined) openSmartJoin(editor, id);
  },
};

export const makeLoopAction: Action = {
  id: 'strip.makeLoop',
  label: text`Make loop`,
  keys: ['Shift+J'],
  whyDisabled: needsStrips,
  async run(editor) {
    const { project, ids } = contextOf(editor);
    const refusal = whyLinked(project, ids);
    if (refusal) notify(editor, refusal);
    else
      await applyAdvice(editor, makeLoopAction.label, (engine, ...at) => engine.adviseLoop(...at));
  },
};

export const addTravel: Action = {
  id: 'strip.addTravel',
  label: text`Travel from feet`,
  whyDisabled: needsStrips,
  run: (editor) =>
    applyAdvice(editor, addTravel.label, (engine, ...at) => engine.adviseTravel(...at)),
};

function arePlanted(editor: Editor): boolean {
  const { project, ids } = contextOf(editor);
  return ids.length > 0 && findStrips(project, ids).every(({ strip }) => strip.plantFeet);
}

export const plantFeet: Action = {
  id: 'strip.plantFeet',
  label: text`Plant feet`,
  isChecked: arePlanted,
  whyDisabled: needsStrips,
  run(editor) {
    const { ids, characterIndex } = contextOf(editor);
    const rig = editor.content.getState().cast[characterIndex]?.model.rig;
    const on = !arePlanted(editor);
    if (on && rig && !legsOf(rig)) notify(editor, NO_FEET, { tone: 'warning' });
    else commitEdit(editor, plantFeet.label, (p) => updateStrips(p, ids, { plantFeet: on }));
  },
};

export const joinActions: Action[] = [smartJoinAction, makeLoopAction, plantFeet, addTravel];
