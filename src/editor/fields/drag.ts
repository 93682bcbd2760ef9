import styles from './fields.module.css';

/** Where the pointer is, and which modifiers are held. */
export type Pointer = Pick<
  PointerEvent,
  'clientX' | 'clientY' | 'shiftKey' | 'altKey' | 'ctrlKey' | 'metaKey'
>;

export interface DragHandlers {
  move(pointer: Pointer): void;
  /** Released after moving. */
  finish?(): void;
  /** Escape was pressed, or the browser took the pointer away. */
  cancel?(): void;
  /** Released without moving. */
  click?(): void;
  /** Runs last, however the drag ended. */
  end?(): void;
  /** The cursor to show everywhere until then. */
  cursor?: string;
}

/** How far the pointer may move and still count as a click. Pen and touch get more. */
const MOUSE_SLACK_PIXELS = 3;
const HAND_SLACK_PIXELS = 7;

/** One for each drag that has begun to move. */
const shields = new Set<HTMLElement>();

/**
 * Follows a press until it ends. It listens on the window, so the pressed element may unmount
 * meanwhile. No shortcut fires during a drag, since it would edit a half-made preview.
 */
export function followDrag(press: Pointer & { pointerId: number }, handlers: DragHandlers): void {
  const { clientX, clientY, pointerId } = press;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  // It covers the page, because a style on the root would restyle every element.
  const shield = document.createElement('div');
  shield.className = styles.shield;
  shield.style.cursor = handlers.cursor ?? 'default';
  let moved = false;

  function stop(outcome: 'finish' | 'cancel' | 'click'): void {
    listening.abort();
    shield.remove();
    shields.delete(shield);
    handlers[outcome]?.();
    handlers.end?.();
  }
  function onMove(event: PointerEvent): void {
    if (event.pointerId !== pointerId) return;
    if (!moved) {
      const slack = event.pointerType === 'mouse' ? MOUSE_SLACK_PIXELS : HAND_SLACK_PIXELS;
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) < slack) return;
      moved = true;
      shields.add(document.body.appendChild(shield));
    }
    handlers.move(event);
  }
  function onRelease(event: PointerEvent): void {
    if (event.pointerId === pointerId) stop(moved ? 'finish' : 'click');
  }
  function onKey(event: KeyboardEvent): void {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.key === 'Escape') stop('cancel');
  }

  window.addEventListener('pointermove', onMove, options);
  window.addEventListener('pointerup', onRelease, options);
  window.addEventListener('pointercancel', () => stop('cancel'), options);
  window.addEventListener('blur', () => stop('cancel'), { signal: listening.signal });
  window.addEventListener('keydown', onKey, options);
}

export function isDragging(): boolean {
  return shields.size > 0;
}
