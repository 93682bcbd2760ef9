import type { LucideIcon } from 'lucide-react';
import type { JSX } from 'react';
import type { Action } from '../actions/action';
import { shortcutOf } from '../actions/keys';
import { runAction, useActionStatus } from '../actions/status';
import { say } from '../locale/language';
import { useEditor } from '../state/editor';
import { IconButton, type IconButtonProps } from './IconButton';

export interface ActionButtonProps extends Partial<IconButtonProps> {
  action: Action;
  icon: LucideIcon;
}

/** Runs an action. Its tooltip gives the shortcut, or the reason why it cannot run now. */
export function ActionButton({ action, ...rest }: ActionButtonProps): JSX.Element {
  const editor = useEditor();
  const { checked, whyDisabled } = useActionStatus(action);
  return (
    <IconButton
      label={say(action.label)}
      hint={whyDisabled ?? shortcutOf(action)}
      pressed={checked}
      aria-disabled={whyDisabled !== undefined}
      onClick={() => runAction(editor, action)}
      {...rest}
    />
  );
}
