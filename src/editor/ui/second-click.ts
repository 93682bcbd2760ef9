const CONTROL = `button, a[href], input, select, textarea, summary,
  [role=button], [role^=menuitem], [role=option], [role=tab]`;

/** Pointer events carry no click count, so they go by the usual limits of a double click. */
const DOUBLE_CLICK_MILLISECONDS = 500;
const DOUBLE_CLICK_PIXELS = 4;

/** The pressed control. If its name has changed, it counts as a different control. */
interface PressTarget {
  control: Element | null;
  name: string | null | undefined;
}

/**
 * Drops the second click of a double click if the first has put something else under the pointer:
 * a confirmation, a dialog's backdrop, the next row of a list, or whatever a menu was covering.
 */
export function guardSecondClicks(): void {
  let previous: PressTarget | undefined;
  let last: PointerEvent | undefined;
  let hasChanged = false;
  let isHeldBack = false;

  function onPointerDown(press: PointerEvent): void {
    const now = targetOf(press);
    hasChanged =
      previous !== undefined && (previous.control !== now.control || previous.name !== now.name);
    isHeldBack = hasChanged && last !== undefined && repeats(last, press);
    // Time counts from the last accepted press, so that continued clicking gets through.
    if (isHeldBack) press.stopImmediatePropagation();
    else [previous, last] = [now, press];
  }
  function onPointerUp(release: PointerEvent): void {
    if (isHeldBack) release.stopImmediatePropagation();
  }
  function onMouse(event: MouseEvent): void {
    // The system's own limit may be longer, and it counts on for as long as the clicks come.
    const isStray = event.detail === 2 ? hasChanged : event.detail > 2 && isHeldBack;
    if (!isStray) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  window.addEventListener('pointerdown', onPointerDown, { capture: true });
  window.addEventListener('pointerup', onPointerUp, { capture: true });
  for (const type of ['mousedown', 'click', 'dblclick'] as const) {
    window.addEventListener(type, onMouse, { capture: true });
  }
}

function targetOf({ target }: PointerEvent): PressTarget {
  const element = target instanceof Element ? target : null;
  const control = element?.closest(CONTROL) ?? element?.closest('label')?.control ?? null;
  return { control, name: control?.ariaLabel ?? control?.textContent };
}

function repeats(first: PointerEvent, second: PointerEvent): boolean {
  const pixels = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return (
    second.button === first.button &&
    second.timeStamp - first.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
    pixels <= DOUBLE_CLICK_PIXELS
  );
}
