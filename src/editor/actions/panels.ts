import { type Text, text } from '../../base/text';
import type { Action } from './action';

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
