import { Check, Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type JSX, type KeyboardEvent, useEffect, useId, useRef, useState } from 'react';
import { showPalette } from '../actions/file';
import { isComposing, shortcutOf } from '../actions/keys';
import { type Command, findCommands } from '../actions/search';
import { runAction } from '../actions/status';
import { t } from '../locale/language';
import { useEditor } from '../state/editor';
import dialogStyles from '../ui/Dialog.module.css';
import { useFocusReturn } from '../ui/use-focus-return';
import styles from './CommandPalette.module.css';

const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };

/** Finds any action by name and runs it. One that cannot run says why. */
export function CommandPalette({ onClose }: { onClose(): void }): JSX.Element {
  const editor = useEditor();
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const returnFocus = useFocusReturn();
  const [{ query, at }, setChoice] = useState({ query: '', at: 0 });
  const commands = findCommands(editor, query).filter(({ action }) => action !== showPalette);
  useEffect(() => {
    list.current?.children[at]?.scrollIntoView({ block: 'nearest' });
  }, [at]);

  function run(command: Command | undefined): void {
    if (!command || command.whyDisabled) return;
    onClose();
    runAction(editor, command.action);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent)) return;
    const step = STEPS[event.key];
    if (step) setChoice({ query, at: (at + step + commands.length) % commands.length || 0 });
    else if (event.key === 'Enter') run(commands[at]);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <div className={dialogStyles.overlay} />
        <Dialog.Content
          className={styles.palette}
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
        >
          <Dialog.Title hidden>{t`Command palette`}</Dialog.Title>
          <div className={styles.query}>
            <Search size={15} aria-hidden />
            <input
              role="combobox"
              aria-label={t`Search commands`}
              aria-expanded={commands.length > 0}
              aria-controls={id}
              aria-activedescendant={commands[at] && `${id}${at}`}
              placeholder={t`Search commands`}
              autoComplete="off"
              spellCheck={false}
              value={query}
              onChange={({ target }) => setChoice({ query: target.value, at: 0 })}
              onKeyDown={onKeyDown}
            />
          </div>
          <div
            ref={list}
            id={id}
            className={styles.list}
            role="listbox"
            aria-label={t`Commands`}
            hidden={commands.length === 0}
          >
            {commands.map((command, index) => (
              <button
                key={command.action.id}
                id={`${id}${index}`}
                type="button"
                role="option"
                tabIndex={-1}
                aria-selected={index === at}
                aria-disabled={command.whyDisabled !== undefined}
                onPointerMove={() => index !== at && setChoice({ query, at: index })}
                onPointerDown={(press) => press.preventDefault()}
                onClick={() => run(command)}
              >
                {command.action.isChecked?.(editor) && <Check size={13} aria-hidden />}
                <span>{command.label}</span>
                <small>{command.whyDisabled ?? command.place}</small>
                <kbd>{shortcutOf(command.action)}</kbd>
              </button>
            ))}
          </div>
          {commands.length === 0 && (
            <p
              className={styles.nothing}
              role="status"
            >{t`No command matches. Try fewer words.`}</p>
          )}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
