import type { Action } from '../actions/action';
import { downloadProject } from '../actions/file';
import { redo, undo } from '../actions/history';
import { isComposing, matchesShortcut, TEXT_FIELD } from '../actions/keys';
import { runAction } from '../actions/status';
import { ACTIONS, FILE_MENU, HELP_MENU } from '../actions/table';
import type { Editor } from '../state/editor';
import { commitTyping } from '../ui/typing';

/** Elements that handle every key themselves. */
const MODAL = '[role=dialog], [role=menu], [role=listbox]';
const TYPING = `select, ${TEXT_FIELD}`;
const UNTOUCHED = 'select, [data-untouched]';
/** Controls that move by the arrow keys. */
const STEPPING = 'input[type=range], input[type=radio], [role=separator]';
const PRESSABLE = 'button, summary, input';

/** Runs actions from the keyboard. */
export function startShortcuts(editor: Editor): void {
  // Space presses a control that Tab led to. After a click, it plays and pauses.
  let tabbed = false;
  const onPointerDown = (): void => {
    tabbed = false;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Tab') tabbed = true;
    if (event.defaultPrevented || isComposing(event)) return;
    if (editor.session.getState().dialog && !document.querySelector('[role=dialog]')) {
      // A dialog is still loading, so ignore keys other than Escape.
      if (event.key === 'Escape') editor.session.setState({ dialog: null });
      return;
    }
    const matches = ACTIONS.filter(({ keys }) => keys?.some((k) => matchesShortcut(k, event)));
    const action = matches.find((match) => !match.whyDisabled?.(editor)) ?? matches.at(0);
    if (!action || belongsToFocus(event, action, tabbed)) return;
    event.preventDefault();
    const isOnce = FILE_MENU.entries.includes(action) || event.key === ' ';
    if (event.repeat && (isOnce || editor.session.getState().isWriteLate)) return;
    commitTyping();
    runAction(editor, action);
  };

  window.addEventListener('keydown', onKeyDown);
  window.addEventListener('pointerdown', onPointerDown, { capture: true });
}

function belongsToFocus(event: KeyboardEvent, action: Action, tabbed: boolean): boolean {
  const { target, key, ctrlKey, metaKey } = event;
  if (!(target instanceof Element)) return false;
  // The browser would offer to save the page.
  if (action === downloadProject) return false;
  if (target.closest(MODAL)) return true;
  if (key === 'F6') return false;
  if (target.closest(TYPING)) {
    // A field keeps the clipboard keys, and undo once it has been typed in. File and Help keys
    // pass.
    const isHistory = (action === undo || action === redo) && target.matches(UNTOUCHED);
    const isGlobal = [FILE_MENU, HELP_MENU].some(({ entries }) => entries.includes(action));
    return !((ctrlKey || metaKey) && (isHistory || isGlobal));
  }
  if (key === 'Enter' || (key === ' ' && tabbed)) return target.matches(PRESSABLE);
  return /^(Arrow|Home|End)/.test(key) && target.matches(STEPPING);
}
