import { useCallback, useSyncExternalStore } from 'react';
import { say } from '../locale/language';
import { type Editor, useEditor } from '../state/editor';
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
  const editor = useEditor();
  const subscribe = useCallback(
    (changed: () => void) => {
      const { document, preferences, view, transport, timeline, content } = editor;
      const stops = [document, preferences, view, transport, timeline, content].map((store) =>
        store.subscribe(changed),
      );
      return () => {
        for (const stop of stops) stop();
      };
    },
    [editor],
  );
  return {
    checked: useSyncExternalStore(subscribe, () => action.isChecked?.(editor)),
    whyDisabled: useSyncExternalStore(subscribe, () => {
      const reason = action.whyDisabled?.(editor);
      return reason ? say(reason) : undefined;
    }),
  };
}
