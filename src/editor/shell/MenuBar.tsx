import { Menubar } from 'radix-ui';
import type { JSX } from 'react';
import { MENU_BAR } from '../actions/table';
import { say } from '../locale/language';
import { ActionItems } from '../ui/ActionItems';
import menuStyles from '../ui/Menu.module.css';
import styles from './TopBar.module.css';

export function MenuBar(): JSX.Element {
  return (
    <Menubar.Root className={styles.menus}>
      {MENU_BAR.map(({ label, entries }) => (
        <Menubar.Menu key={label.key}>
          <Menubar.Trigger className={styles.trigger}>{say(label)}</Menubar.Trigger>
          <Menubar.Portal>
            <Menubar.Content
              className={menuStyles.menu}
              sideOffset={4}
              collisionPadding={8}
              // Focus on the menu bar would keep Space and the arrows from the transport.
              onCloseAutoFocus={(event) => event.preventDefault()}
            >
              <ActionItems kit={Menubar} actions={entries} />
            </Menubar.Content>
          </Menubar.Portal>
        </Menubar.Menu>
      ))}
    </Menubar.Root>
  );
}
