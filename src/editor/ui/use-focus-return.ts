import { useState } from 'react';

/**
 * A dialog's `onCloseAutoFocus`, which gives the focus back to where it was. Radix would give it to
 * a trigger, and dialogs that actions open have none. Whatever has taken the focus since keeps it.
 */
export function useFocusReturn(): (event: Event) => void {
  const [before] = useState(() => document.activeElement);
  return (event) => {
    event.preventDefault();
    if (document.activeElement === document.body && before instanceof HTMLElement) {
      before.focus({ preventScroll: true });
    }
  };
}
