const CONTROL = `button, a[href], input, select, textarea, summary,
  [role=button], [role^=menuitem], [role=option], [role=tab]`;

/** Pointer events carry no click count, so they go by the usual limits of a double click. */
const DOUBLE_CLICK_MILLISECONDS = 500;
const DOUBLE_CLICK_PIXELS = 4;

/** What a press is on. A control that has changed its name does something else now. */
interface Aim {
  control: Element | null;
  name: string | null | undefined;
}

/**
 * Drops the second click of a double click if the first has put something else under the pointer:
 * a confirmation, a dialog's backdrop, the next row of a list, or whatever a menu was covering.
 */
export function guardSecondClicks(): void {
  let aim: Aim | undefined;
  let last: PointerEvent | undefined;
  let hasChanged = false;
  let isHeldBack = false;

  function onPointerDown(press: PointerEvent): void {
    const now = aimOf(press);
    hasChanged = aim !== undefined && (aim.control !== now.control || aim.name !== now.name);
    isHeldBack = hasChanged && last !== undefined && repeats(last, press);
    // A user who keeps clicking means it, so the time counts from the last press that acted.
    if (isHeldBack) press.stopImmediatePropagation();
    else [aim, last] = [now, press];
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

function aimOf({ target }: PointerEvent): Aim {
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
