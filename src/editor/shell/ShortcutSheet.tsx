import type { JSX } from 'react';
import type { Action } from '../actions/action';
import { formatShortcut } from '../actions/keys';
import { MENUS } from '../actions/menus';
import { say, t } from '../language';
import { Dialog } from '../ui/Dialog';
import styles from './ShortcutSheet.module.css';

export interface ShortcutSheetProps {
  actions: readonly Action[];
  onClose(): void;
}

export function ShortcutSheet({ actions, onClose }: ShortcutSheetProps): JSX.Element {
  const sections = MENUS.map(({ menu, label }) => ({
    label: say(label),
    rows: actions.filter((action) => action.menu === menu && action.keys?.length),
  })).filter(({ rows }) => rows.length > 0);
  return (
    <Dialog title={t`Keyboard shortcuts`} width={920} onClose={onClose}>
      <div className={styles.columns}>
        {sections.map(({ label, rows }) => (
          <section key={label} className={styles.section}>
            <h3>{label}</h3>
            <dl>
              {rows.map((action) => (
                <div key={action.id} className={styles.row}>
                  <dt>{say(action.label)}</dt>
                  <dd>
                    {action.keys?.map((keys) => (
                      <kbd key={keys}>{formatShortcut(keys)}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
