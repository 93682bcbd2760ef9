import { type Text, text } from '../../base/text';
import { layOut } from '../../project/spans';
import { clamp } from '../../rig/math';
import { contextOf, type EditContext, select, selectStrips } from '../state/selection';
import type { Selection } from '../state/view';
import type { Action } from './action';

export const selectAll: Action = {
  id: 'select.all',
  label: text`Select all strips`,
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
  keys: ['Escape'],
  run: (editor) => selectStrips(editor, []),
};

/** One step along the selected layer: its header, then its windows and strips in time order. */
function inLayer(context: EditContext, step: number): Selection {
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
function extend(context: EditContext, step: number): Selection {
  const { character, clipSeconds, ids, selection } = context;
  const chosen = new Set(ids);
  const more = character.layers.flatMap(({ strips }) => {
    const order = layOut(strips, clipSeconds).map(({ strip }) => strip.id);
    if (step < 0) order.reverse();
    const last = order.findLastIndex((id) => chosen.has(id));
    return last < 0 ? [] : order.slice(last + 1, last + 2);
  });
  return ids.length > 0 ? { kind: 'strips', ids: [...ids, ...more] } : selection;
}

function byLayer({ character, layer, selection }: EditContext, step: number): Selection {
  const next = character.layers[layer ? character.layers.indexOf(layer) + step : 0];
  return next ? { kind: 'layer', id: next.id } : selection;
}

/** An action that moves the selection one `step` by the rule `to`. */
function move(name: string, label: Text, key: string, to: typeof inLayer, step: 1 | -1): Action {
  const run: Action['run'] = (editor) => select(editor, to(contextOf(editor), step));
  return { id: `select.${name}`, label, keys: [key], run };
}

export const selectionActions: Action[] = [
  selectAll,
  selectNone,
  move('previous', text`Select previous strip or window`, 'Mod+ArrowLeft', inLayer, -1),
  move('next', text`Select next strip or window`, 'Mod+ArrowRight', inLayer, 1),
  move('alsoPrevious', text`Also select the previous strip`, 'Mod+Shift+ArrowLeft', extend, -1),
  move('alsoNext', text`Also select the next strip`, 'Mod+Shift+ArrowRight', extend, 1),
  move('above', text`Select the layer above`, 'ArrowUp', byLayer, 1),
  move('below', text`Select the layer below`, 'ArrowDown', byLayer, -1),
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
  return { id, label, keys: [key], run };
}

export const panelActions: Action[] = [
  focusAction('panel.next', text`Go to the next panel`, 'F6', 1),
  focusAction('panel.previous', text`Go to the previous panel`, 'Shift+F6', -1),
];
