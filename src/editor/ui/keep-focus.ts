import { TEXT_FIELD } from '../actions/keys';

/** These come and go over the page, and the focus returns to where it was before them. */
const OVERLAY = '[role=menu], [role=dialog]';
/** Long enough for a component that knows a better place for the focus to put it there. */
const WAIT_MILLISECONDS = 50;

/**
 * When the focused control is removed or disabled, gives the focus to the nearest thing around it
 * that is left, so that Tab goes on from there and a screen reader keeps its place.
 */
export function keepFocus(): void {
  let focused: Element | undefined;
  /** What last had the focus on the page itself, and its ancestors. */
  let trail: HTMLElement[] = [];

  function recover(): void {
    if (document.activeElement !== document.body) return;
    const place = trail.find(isUsable) ?? document.querySelector('main');
    if (place?.matches(TEXT_FIELD)) restBeside(place);
    else if (place && place.tabIndex >= 0) place.focus({ preventScroll: true });
    else if (place) restOn(place);
  }

  window.addEventListener('focusin', ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    focused = target;
    if (!target.closest(OVERLAY)) trail = withAncestors(target);
  });
  window.addEventListener(
    'pointerdown',
    ({ target }) => {
      if (target instanceof HTMLElement && target.closest('main')) trail = [];
    },
    { capture: true },
  );
  new MutationObserver(() => {
    if (!focused || isUsable(focused)) return;
    focused = undefined;
    setTimeout(recover, WAIT_MILLISECONDS);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
}

/**
 * Holds the focus just outside a text field, where keys are shortcuts again. Enter goes back into
 * the field, and Tab goes on from it.
 */
export function restBeside(field: HTMLElement): void {
  const box = field.parentElement;
  if (!box) return;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Tab' && event.key !== 'Enter') return;
    if (event.key === 'Enter') event.preventDefault();
    field.focus();
  };
  box.addEventListener('keydown', onKeyDown, { signal: restOn(box) });
}

/** Focuses an element that is no control. The signal aborts when the focus moves on. */
function restOn(element: HTMLElement): AbortSignal {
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
