import type { JSX } from 'react';
import { type Text, text } from '../../base/text';
import { formatShortcut } from '../actions/keys';
import { SECTIONS } from '../actions/table';
import { say, t } from '../locale/language';
import { Dialog } from '../ui/Dialog';
import styles from './ShortcutSheet.module.css';

/** What the pointer does on the timeline, with the key to hold meanwhile. */
const GESTURES: readonly [what: Text, held: string][] = [
  [text`Drag a strip to slip its clip`, 'Alt'],
  [text`Drag an end to change speed`, 'Alt'],
  [text`Drag with snapping reversed`, 'Mod'],
  [text`Click to add to the selection`, 'Shift'],
  [text`Scrub from edge to edge`, 'Shift'],
  [text`Wheel to zoom`, 'Mod'],
  [text`Cancel a drag`, 'Escape'],
];

/** Backspace does whatever Delete does, and a Mac's keyboard calls it Delete. */
function isWorthListing(keys: string): boolean {
  return !keys.endsWith('Backspace');
}

export default function ShortcutSheet({ onClose }: { onClose(): void }): JSX.Element {
  const sections = SECTIONS.map(({ label, actions }) => ({
    label: say(label),
    rows: actions.filter(({ keys }) => keys?.length),
  })).filter(({ rows }) => rows.length > 0);
  const gestures = GESTURES.map(([label, held]) => ({ id: label.key, label, keys: [held] }));
  return (
    <Dialog title={t`Keyboard shortcuts`} width={1180} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys scroll it once it has the focus. */}
      <div className={styles.columns} tabIndex={0}>
        {[...sections, { label: t`With the pointer`, rows: gestures }].map(({ label, rows }) => (
          <section key={label} className={styles.section}>
            <h3>{label}</h3>
            <dl>
              {rows.map((action) => (
                <div key={action.id} className={styles.row}>
                  <dt>{say(action.label)}</dt>
                  <dd>
                    {action.keys?.filter(isWorthListing).map((keys) => (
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
