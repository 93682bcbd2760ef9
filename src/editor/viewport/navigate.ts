import { MOUSE } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { OrbitCamera } from '../../stage/studio';

const KEY_RADIANS = Math.PI / 12;
const KEY_PIXELS = 30;
const KEY_ZOOM = 0.8;
const SWIPE_RADIANS_PER_PIXEL = 0.005;

const ARROWS: Partial<Record<string, [right: number, down: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * Lets the user move the camera, until `signal` aborts. Everything can be done with one button,
 * for a pen or a trackpad, and with the keys once Tab has focused `host`.
 */
export function startNavigation(
  { camera, target }: OrbitCamera,
  host: HTMLElement,
  onMove: () => void,
  signal: AbortSignal,
): void {
  const controls = new OrbitControls(camera);
  controls.target = target;
  controls.zoomToCursor = true;
  controls.minDistance = 1e-3;
  controls.maxDistance = 1e5;
  controls.connect(host.querySelector('canvas') ?? host);
  controls.update();
  controls.addEventListener('change', onMove);
  signal.addEventListener('abort', () => controls.dispose());

  function onPress({ altKey }: PointerEvent): void {
    controls.mouseButtons.LEFT = altKey ? MOUSE.DOLLY : MOUSE.ROTATE;
  }

  /** A sideways swipe orbits and Shift pans. A vertical swipe or a pinch is left to zoom. */
  function onWheel(event: WheelEvent): void {
    const { deltaX, deltaY, shiftKey, ctrlKey } = event;
    if (ctrlKey || !(shiftKey || Math.abs(deltaX) > Math.abs(deltaY))) return;
    event.preventDefault();
    event.stopPropagation();
    if (shiftKey) controls.pan(-deltaX, -deltaY);
    else controls.rotateLeft(-deltaX * SWIPE_RADIANS_PER_PIXEL);
  }

  function onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) controls.pan(-arrow[0] * KEY_PIXELS, -arrow[1] * KEY_PIXELS);
    else if (arrow) {
      controls.rotateLeft(-arrow[0] * KEY_RADIANS);
      controls.rotateUp(-arrow[1] * KEY_RADIANS);
    } else if (event.key === '+' || event.key === '=') controls.dollyIn(KEY_ZOOM);
    else if (event.key === '-') controls.dollyOut(KEY_ZOOM);
    else return;
    event.preventDefault();
  }

  host.addEventListener('pointerdown', onPress, { signal, capture: true });
  host.addEventListener('wheel', onWheel, { signal, capture: true, passive: false });
  host.addEventListener('keydown', onKey, { signal });
  host.addEventListener('mousedown', refuseFocus, { signal });
}

/** A click clears the focus, so that the arrow keys go on stepping through frames. */
function refuseFocus(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
