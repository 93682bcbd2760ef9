import { ContextMenu as Radix } from 'radix-ui';
import type { JSX, ReactElement } from 'react';
import type { MenuEntry } from '../actions/menus';
import { ActionItems } from './ActionItems';
import styles from './Menu.module.css';

export interface ContextMenuProps {
  actions: readonly MenuEntry[];
  children: ReactElement;
}

/** Offers actions on a right click of its one child. */
export function ContextMenu({ actions, children }: ContextMenuProps): JSX.Element {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{children}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className={styles.menu}
          collisionPadding={8}
          onCloseAutoFocus={leaveTakenFocus}
        >
          <ActionItems kit={Radix} actions={actions} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** What an action has focused keeps the focus when the menu closes. */
function leaveTakenFocus(event: Event): void {
  if (document.activeElement !== document.body) event.preventDefault();
}
