import { type ChangeEvent, type KeyboardEvent, useRef, useState } from 'react';
import { isComposing } from '../actions/keys';
import { focusBeside } from '../ui/keep-focus';

interface DraftProps {
  value: string;
  /** Nothing has been typed, so Undo is the project's and not the field's. */
  'data-untouched': true | undefined;
  /** Text has been typed and not yet committed. */
  'data-typed': true | undefined;
  onChange(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void;
  onBlur(): void;
  onKeyDown(event: KeyboardEvent<HTMLInputElement>): void;
}

/**
 * Props for an input that holds typed text as a draft, commits it on Enter or blur, and discards it
 * on Escape. Both keys leave the field, so that shortcuts such as undo work straight after.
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
  // An inline rename field has unmounted by then.
  queueMicrotask(() => field.isConnected && focusBeside(field));
}
