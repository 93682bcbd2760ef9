import { say } from '../locale/language';
import { type Editor, useDerived } from '../state/editor';
import type { Action } from './action';

export interface ActionStatus {
  /** Undefined for an action that is not a switch. */
  checked: boolean | undefined;
  whyDisabled: string | undefined;
}

/** Runs `action` unless it is disabled. */
export function runAction(editor: Editor, action: Action): void {
  if (!action.whyDisabled?.(editor)) action.run(editor);
}

/** Follows an action's status, rendering only when that changes. */
export function useActionStatus(action: Action): ActionStatus {
  return {
    checked: useDerived((editor) => action.isChecked?.(editor)),
    whyDisabled: useDerived((editor) => {
      const reason = action.whyDisabled?.(editor);
      return reason ? say(reason) : undefined;
    }),
  };
}
