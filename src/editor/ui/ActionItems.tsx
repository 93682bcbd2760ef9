import { Check, ChevronRight } from 'lucide-react';
import type { ContextMenu } from 'radix-ui';
import type { JSX } from 'react';
import type { Action } from '../actions/action';
import { shortcutOf } from '../actions/keys';
import type { Menu, MenuEntry } from '../actions/menus';
import { runAction, useActionStatus } from '../actions/status';
import { say } from '../locale/language';
import { useEditor } from '../state/editor';
import styles from './Menu.module.css';

/** Radix's ContextMenu, DropdownMenu or Menubar. */
type MenuKit = Pick<
  typeof ContextMenu,
  'Item' | 'CheckboxItem' | 'Separator' | 'Sub' | 'SubTrigger' | 'SubContent' | 'Portal'
>;

export interface ActionItemsProps {
  kit: MenuKit;
  actions: readonly MenuEntry[];
}

/** The rows of any kind of menu. */
export function ActionItems({ kit, actions }: ActionItemsProps): JSX.Element[] {
  let separators = 0;
  return actions.map((entry) =>
    entry === 'separator' ? (
      <kit.Separator key={separators++} className={styles.separator} />
    ) : 'entries' in entry ? (
      <SubmenuItem key={entry.label.key} kit={kit} submenu={entry} />
    ) : (
      <ActionItem key={entry.id} kit={kit} action={entry} />
    ),
  );
}

function SubmenuItem({ kit, submenu }: { kit: MenuKit; submenu: Menu }): JSX.Element {
  return (
    <kit.Sub>
      <kit.SubTrigger className={styles.item}>
        <span>{say(submenu.label)}</span>
        <ChevronRight size={13} className={styles.more} aria-hidden />
      </kit.SubTrigger>
      <kit.Portal>
        <kit.SubContent
          className={styles.menu}
          sideOffset={4}
          alignOffset={-4}
          collisionPadding={8}
        >
          <ActionItems kit={kit} actions={submenu.entries} />
        </kit.SubContent>
      </kit.Portal>
    </kit.Sub>
  );
}

function ActionItem({ kit, action }: { kit: MenuKit; action: Action }): JSX.Element {
  const editor = useEditor();
  const { checked, whyDisabled } = useActionStatus(action);
  const props = {
    className: styles.item,
    disabled: whyDisabled !== undefined,
    title: whyDisabled,
    onSelect: () => runAction(editor, action),
    children: (
      <>
        {checked && <Check size={13} className={styles.check} aria-hidden />}
        <span>{say(action.label)}</span>
        <kbd className={styles.shortcut}>{shortcutOf(action)}</kbd>
      </>
    ),
  };
  if (checked === undefined) return <kit.Item {...props} />;
  return <kit.CheckboxItem checked={checked} {...props} />;
}
