import { type JSX, useEffect, useRef } from 'react';
import { useDraft } from './use-draft';

export interface RenameFieldProps {
  name: string;
  label: string;
  className: string;
  onRename(typed: string): void;
  /** Must put the button back in the field's place. */
  onDone(): void;
}

/**
 * Stands in for the first button of a list's row while its name is typed. The focus moves in and
 * out with no timer, because a browser runs waiting key presses first, and they would be shortcuts.
 */
export function RenameField(props: RenameFieldProps): JSX.Element {
  const { name, label, className, onRename, onDone } = props;
  const input = useRef<HTMLInputElement>(null);
  const draft = useDraft(name, onRename);
  // Not `autoFocus`, which comes before a closing dialog lets go of the focus.
  useEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  return (
    <input
      {...draft}
      ref={input}
      className={className}
      aria-label={label}
      spellCheck={false}
      onBlur={({ target, relatedTarget }) => {
        const row = target.closest('li');
        draft.onBlur();
        onDone();
        // React has put the button back by then.
        if (!relatedTarget) queueMicrotask(() => row?.querySelector('button')?.focus());
      }}
    />
  );
}
