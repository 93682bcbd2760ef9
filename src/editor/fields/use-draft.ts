import { type ChangeEvent, type KeyboardEvent, useRef, useState } from 'react';
import { isComposing } from '../actions/keys';
import { restBeside } from '../ui/keep-focus';

interface DraftProps {
  value: string;
  /** Nothing has been typed, so Undo is the project's and not the field's. */
  'data-untouched': true | undefined;
  /** Something has, and is yet to be committed. */
  'data-typed': true | undefined;
  onChange(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void;
  onBlur(): void;
  onKeyDown(event: KeyboardEvent<HTMLInputElement>): void;
}

/**
 * Props for an input that keeps what is typed to itself until Enter or a loss of focus, and drops
 * it on Escape. Both keys leave the field, so that shortcuts such as undo work straight after.
 */
export function useDraft(shown: string, accept: (typed: string) => void): DraftProps {
  const [draft, setDraft] = useState<string | null>(null);
  const dropping = useRef(false);
  return {
    value: draft ?? shown,
    'data-untouched': draft === null || undefined,
    'data-typed': draft !== null || undefined,
    onChange: (event) => setDraft(event.target.value),
    onBlur() {
      if (draft !== null && !dropping.current) accept(draft);
      dropping.current = false;
      setDraft(null);
    },
    onKeyDown(event) {
      if (isComposing(event.nativeEvent) || !['Enter', 'Escape'].includes(event.key)) return;
      dropping.current = event.key === 'Escape';
      event.preventDefault();
      event.stopPropagation();
      leaveField(event.currentTarget);
    },
  };
}

/** Ends typing, and keeps the focus close by. */
export function leaveField(field: HTMLElement): void {
  field.blur();
  // A field that is there only while a name is typed has gone by then.
  queueMicrotask(() => field.isConnected && restBeside(field));
}
