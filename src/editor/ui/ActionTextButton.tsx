import type { JSX } from 'react';
import type { Action } from '../actions/action';
import { shortcutOf } from '../actions/keys';
import { runAction, useActionStatus } from '../actions/status';
import { say } from '../locale/language';
import { useEditor } from '../state/editor';
import { Button } from './Button';

/** An `ActionButton` that shows its action's name in place of an icon. */
export function ActionTextButton({ action }: { action: Action }): JSX.Element {
  const editor = useEditor();
  const { whyDisabled } = useActionStatus(action);
  return (
    <Button
      title={whyDisabled ?? shortcutOf(action)}
      aria-disabled={whyDisabled !== undefined}
      onClick={() => runAction(editor, action)}
    >
      {say(action.label)}
    </Button>
  );
}

export function ActionButtons(props: { actions: Action[]; className: string }): JSX.Element {
  return (
    <div className={props.className}>
      {props.actions.map((action) => (
        <ActionTextButton key={action.id} action={action} />
      ))}
    </div>
  );
}
