import type { KeyboardEvent } from 'react';

const MOVES = /^(Arrow(Up|Down|Left|Right)|Page(Up|Down)|Home|End)$/;

/**
 * The `onKeyDown` of a select that shows no value, such as one that adds what is picked. While it
 * is closed, browsers take arrows and letters for a choice. Here they open the list instead.
 */
export function openPicker(event: KeyboardEvent<HTMLSelectElement>): void {
  const { key, ctrlKey, metaKey, altKey, currentTarget } = event;
  const isLetter = /^\S$/u.test(key) && !ctrlKey && !metaKey;
  if (!isLetter && (altKey || !MOVES.test(key))) return;
  event.preventDefault();
  // Safari has no such method. Space opens the list there too.
  currentTarget.showPicker?.();
}
