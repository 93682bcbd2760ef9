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
function along(context: EditContext, step: number): Selection {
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
function widened({ character, clipSeconds, ids, selection }: EditContext, step: number): Selection {
  const chosen = new Set(ids);
  const more = character.layers.flatMap(({ strips }) => {
    const order = layOut(strips, clipSeconds).map(({ strip }) => strip.id);
    if (step < 0) order.reverse();
    const last = order.findLastIndex((id) => chosen.has(id));
    return last < 0 ? [] : order.slice(last + 1, last + 2);
  });
  return ids.length > 0 ? { kind: 'strips', ids: [...ids, ...more] } : selection;
}

function across({ character: { layers }, layer, selection }: EditContext, step: number): Selection {
  const next: number = layer ? layers.indexOf(layer) + step : 0;
  return layers[next] ? { kind: 'layer', id: layers[next].id } : selection;
}

function walking(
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
  walking('select.previous', text`Select previous strip or window`, 'Mod+ArrowLeft', (s) =>
    along(s, -1),
  ),
  walking('select.next', text`Select next strip or window`, 'Mod+ArrowRight', (s) => along(s, 1)),
  walking('select.alsoPrevious', text`Also select the previous strip`, 'Mod+Shift+ArrowLeft', (s) =>
    widened(s, -1),
  ),
  walking('select.alsoNext', text`Also select the next strip`, 'Mod+Shift+ArrowRight', (s) =>
    widened(s, 1),
  ),
  walking('select.above', text`Select the layer above`, 'ArrowUp', (s) => across(s, 1)),
  walking('select.below', text`Select the layer below`, 'ArrowDown', (s) => across(s, -1)),
];

const TAB_STOPS = ':is(button, input, select, [tabindex]):not(:disabled, [tabindex="-1"])';
/** Where work in a panel begins, best first. */
const ENTRANCES = ['button[data-selected]', '[role=tree]', TAB_STOPS];

/** Moves the focus among the elements that Workspace marks as panels. */
function hopping(id: string, label: Text, key: string, step: number): Action {
  function run(): void {
    const panels = [...document.querySelectorAll('[data-workspace-panel]')];
    const at = panels.findIndex((panel) => panel.contains(document.activeElement));
    const next = panels.at((at < 0 ? Math.min(step, 0) : at + step) % panels.length);
    ENTRANCES.map((selector) => next?.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus();
  }
  return { id, label, menu: 'select', keys: [key], run };
}

export const panelActions: Action[] = [
  hopping('panel.next', text`Go to the next panel`, 'F6', 1),
  hopping('panel.previous', text`Go to the previous panel`, 'Shift+F6', -1),
];
