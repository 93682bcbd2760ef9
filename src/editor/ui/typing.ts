import { TEXT_FIELD } from '../actions/keys';

/** Has the focused field commit what has been typed into it, as it does on losing the focus. */
export function commitTyping(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLElement) || !field.matches(TEXT_FIELD)) return;
  field.blur();
  field.focus();
}

/** Commits typed text before a press elsewhere can change the selection that it applies to. */
export function commitBeforePresses(): void {
  const onPress = ({ target }: PointerEvent): void => {
    const field = document.activeElement;
    if (field !== target && field?.matches('[data-typed]')) commitTyping();
  };
  window.addEventListener('pointerdown', onPress, { capture: true });
}

/** Whether a key was pressed in a field with typed text, where Escape applies to the field. */
export function isMidEdit({ target }: Event): boolean {
  return (
    target instanceof Element && target.matches(TEXT_FIELD) && !target.matches('[data-untouched]')
  );
}
