import { TEXT_FIELD } from '../actions/keys';

/** Menus and dialogs. When one closes, the focus returns to where it was before. */
const OVERLAY = '[role=menu], [role=dialog]';
/** Gives components time to move the focus themselves first. */
const WAIT_MILLISECONDS = 50;

/**
 * When the focused control is removed or disabled, gives the focus to the nearest thing around it
 * that is left, so that Tab goes on from there and a screen reader keeps its place.
 */
export function keepFocus(): void {
  let focused: Element | undefined;
  /** What last had the focus on the page itself, and its ancestors. */
  let ancestors: HTMLElement[] = [];
  let recovery: ReturnType<typeof setTimeout> | undefined;

  function recover(): void {
    if (document.activeElement !== document.body) return;
    const place = ancestors.find(isUsable) ?? document.querySelector('main');
    if (place?.matches(TEXT_FIELD)) focusBeside(place);
    else if (place && place.tabIndex >= 0) place.focus({ preventScroll: true });
    else if (place) focusContainer(place);
  }

  window.addEventListener('focusin', ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    clearTimeout(recovery);
    focused = target;
    if (!target.closest(OVERLAY)) ancestors = withAncestors(target);
  });
  window.addEventListener(
    'pointerdown',
    ({ target }) => {
      if (target instanceof HTMLElement && target.closest('main')) ancestors = [];
    },
    { capture: true },
  );
  new MutationObserver(() => {
    if (!focused || isUsable(focused)) return;
    focused = undefined;
    recovery = setTimeout(recover, WAIT_MILLISECONDS);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
}

/**
 * Holds the focus just outside a text field, where keys are shortcuts again. Enter goes back into
 * the field, and Tab goes on from it.
 */
export function focusBeside(field: HTMLElement): void {
  const box = field.parentElement;
  if (!box) return;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Tab' && event.key !== 'Enter') return;
    if (event.key === 'Enter') event.preventDefault();
    field.focus();
  };
  box.addEventListener('keydown', onKeyDown, { signal: focusContainer(box) });
}

/** Focuses an element that is not a control. The signal aborts when the focus leaves it. */
function focusContainer(element: HTMLElement): AbortSignal {
  const resting = new AbortController();
  const hadIndex = element.hasAttribute('tabindex');
  const leave = (): void => {
    // The window has lost the focus, and will give it back.
    if (document.activeElement === element) return;
    if (!hadIndex) element.removeAttribute('tabindex');
    delete element.dataset.resting;
    resting.abort();
  };
  if (!hadIndex) element.tabIndex = -1;
  element.dataset.resting = '';
  element.addEventListener('blur', leave, { signal: resting.signal });
  element.focus({ preventScroll: true });
  return resting.signal;
}

function isUsable(element: Element): boolean {
  return element.isConnected && !element.matches(':disabled');
}

function withAncestors(element: HTMLElement | null): HTMLElement[] {
  return element && element !== document.body
    ? [element, ...withAncestors(element.parentElement)]
    : [];
}
