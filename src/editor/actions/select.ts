import { type Text, text } from '../../base/text';
import { layOut } from '../../project/spans';
import { clamp } from '../../rig/math';
import { contextOf, type EditContext, select, selectStrips } from '../state/selection';
import type { Selection } from '../state/view';
import type { Action } from './action';

export const selectAll: Action = {
  id: 'select.all',
  label: text`Select all strips`,
  menu: 'select',
  keys: ['Mod+A'],
  run(editor) {
    const strips = contextOf(editor).character.layers.flatMap((layer) => layer.strips);
    selectStrips(
      editor,
      strips.map(({ id }) => id),
    );
  },
};

const selectNone: Action = {
  id: 'select.none',
  label: text`Select nothing`,
  menu: 'select',
  keys: ['Escape'],
  run: (editor) => selectStrips(editor, []),
};

/** One step along the selected layer: its header, then its windows and strips in time order. */
function stepAlongLayer(context: EditContext, step: number): Selection {
  const { character, layer = character.layers.at(0), clipSeconds, selection, ids } = context;
  if (!layer) return selection;
  const stops: Selection[] = [{ kind: 'layer', id: layer.id }];
  let at = 0;
  for (const { strip, from } of layOut(layer.strips, clipSeconds)) {
    if (from) stops.push({ kind: 'window', id: strip.id });
    if (selection.kind === 'window' && selection.id === strip.id) at = stops.length - 1;
    stops.push({ kind: 'strips', ids: [strip.id] });
    if (ids.includes(strip.id)) at = stops.length - 1;
  }
  return stops[clamp(at + step, 0, stops.length - 1)];
}

/** The selected strips, and on each of their layers, the one before or after them. */
function extended(
  { character, clipSeconds, ids, selection }: EditContext,
  step: number,
): Selection {
  const chosen = new Set(ids);
  const more = character.layers.flatMap(({ strips }) => {
    const order = layOut(strips, clipSeconds).map(({ strip }) => strip.id);
    if (step < 0) order.reverse();
    const last = order.findLastIndex((id) => chosen.has(id));
    return last < 0 ? [] : order.slice(last + 1, last + 2);
  });
  return ids.length > 0 ? { kind: 'strips', ids: [...ids, ...more] } : selection;
}

function stepAcrossLayers(
  { character: { layers }, layer, selection }: EditContext,
  step: number,
): Selection {
  const next: number = layer ? layers.indexOf(layer) + step : 0;
  return layers[next] ? { kind: 'layer', id: layers[next].id } : selection;
}

function selectAction(
  id: string,
  label: Text,
  key: string,
  to: (from: EditContext) => Selection,
): Action {
  const run: Action['run'] = (editor) => select(editor, to(contextOf(editor)));
  return { id, label, menu: 'select', keys: [key], run };
}

export const selectionActions: Action[] = [
  selectAll,
  selectNone,
  selectAction('select.previous', text`Select previous strip or window`, 'Mod+ArrowLeft', (s) =>
    stepAlongLayer(s, -1),
  ),
  selectAction('select.next', text`Select next strip or window`, 'Mod+ArrowRight', (s) =>
    stepAlongLayer(s, 1),
  ),
  selectAction(
    'select.alsoPrevious',
    text`Also select the previous strip`,
    'Mod+Shift+ArrowLeft',
    (s) => extended(s, -1),
  ),
  selectAction('select.alsoNext', text`Also select the next strip`, 'Mod+Shift+ArrowRight', (s) =>
    extended(s, 1),
  ),
  selectAction('select.above', text`Select the layer above`, 'ArrowUp', (s) =>
    stepAcrossLayers(s, 1),
  ),
  selectAction('select.below', text`Select the layer below`, 'ArrowDown', (s) =>
    stepAcrossLayers(s, -1),
  ),
];

const TAB_STOPS = ':is(button, input, select, [tabindex]):not(:disabled, [tabindex="-1"])';
/** What to focus on entering a panel, in order of preference. */
const FOCUS_TARGETS = ['button[data-selected]', '[role=tree]', TAB_STOPS];

/** Moves the focus among the elements that Workspace marks as panels. */
function focusAction(id: string, label: Text, key: string, step: number): Action {
  function run(): void {
    const panels = [...document.querySelectorAll('[data-workspace-panel]')];
    const at = panels.findIndex((panel) => panel.contains(document.activeElement));
    const next = panels.at((at < 0 ? Math.min(step, 0) : at + step) % panels.length);
    FOCUS_TARGETS.map((selector) => next?.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus();
  }
  return { id, label, menu: 'select', keys: [key], run };
}

export const panelActions: Action[] = [
  focusAction('panel.next', text`Go to the next panel`, 'F6', 1),
  focusAction('panel.previous', text`Go to the previous panel`, 'Shift+F6', -1),
];
