import type { Action } from './action';

export type KeyPress = Pick<
  KeyboardEvent,
  'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'
>;

const IS_APPLE = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform ?? '');

const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  ...(IS_APPLE ? { Mod: '⌘', Shift: '⇧', Alt: '⌥', Backspace: '⌫' } : { Mod: 'Ctrl' }),
};

/** Splits `Mod+Shift+Z` into its parts, leaving a final `+` whole. */
function partsOf(shortcut: string): string[] {
  return shortcut.split(/\+(?!$)/);
}

/** A shortcut as this platform writes it. */
export function formatShortcut(shortcut: string): string {
  return partsOf(shortcut)
    .map((part) => KEY_NAMES[part] ?? part)
    .join(IS_APPLE ? '' : '+');
}

/** An action's main shortcut, ready to show. */
export function shortcutOf(action: Action): string | undefined {
  const first = action.keys?.at(0);
  return first && formatShortcut(first);
}

export function matchesShortcut(shortcut: string, press: KeyPress): boolean {
  const modifiers = partsOf(shortcut);
  const key = modifiers.pop() ?? '';
  // Layouts differ on which signs and digits need Shift, so for those it counts only if asked for.
  const shiftIsFree = /^[^a-z]$/i.test(key) && !modifiers.includes('Shift');
  // Some put signs such as [ under ⌥ or AltGr, which Windows reports as Ctrl and Alt together.
  const isAltGraph = press.altKey && /^[^a-z\d]$/i.test(key) && modifiers.length === 0;
  if (isAltGraph) return press.key === key && !press.metaKey;
  return (
    keyOf(press).toLowerCase() === key.toLowerCase() &&
    (press.ctrlKey || press.metaKey) === modifiers.includes('Mod') &&
    press.altKey === modifiers.includes('Alt') &&
    (shiftIsFree || press.shiftKey === modifiers.includes('Shift'))
  );
}

/** Whether a key press belongs to an IME. Safari marks the Enter that ends one only by its code. */
export function isComposing(
  press: Pick<KeyboardEvent, 'isComposing' | 'key' | 'keyCode'>,
): boolean {
  return press.isComposing || press.key === 'Process' || press.keyCode === 229;
}

/** A letter key that types no Latin letter (Cyrillic, kana, ⌥ on a Mac) is named by its code. */
function keyOf({ key, code }: KeyPress): string {
  if (key === ' ') return 'Space';
  return /^Key[A-Z]$/.test(code) && !/^[ -~]$/.test(key) ? code.slice(3) : key;
}

/** A CSS selector for text inputs. */
export const TEXT_FIELD = `textarea, [contenteditable],
  input:not([type=checkbox], [type=radio], [type=range], [type=button], [type=file])`;
