import type { Vector3 } from 'three';
import { shallow } from 'zustand/shallow';
import { createStage } from '../../stage/stage';
import type { Editor } from '../state/editor';
import { createCast } from './cast';
import { createDirector } from './director';
import { createManipulator } from './handle';
import { createLens } from './lens';
import { startNavigation } from './navigate';
import { selectOnClick } from './pointer';
import type { ShowBone } from './Readout';
import { type Display, drawingSize } from './resolution';

/** `loading` while an instance is being built, and `lost` while the browser withholds the GPU. */
export type ViewportStatus = 'ready' | 'loading' | 'lost' | 'unsupported';

const STILL_AFTER_MILLISECONDS = 500;
/** After each picture, a late write of the project has the thread for up to this long. */
const GIVE_WAY_MILLISECONDS = 400;
const FRAME_SECONDS = 1 / 60;

/** Where the camera was when a context was given up for lost, for the viewport that replaces it. */
const interrupted = new WeakMap<Editor, { position: Vector3; target: Vector3 }>();

/**
 * Fills `host` with a canvas that shows the editor's cast, and returns the function that removes
 * it. It runs outside React, and draws only when what it shows has changed.
 */
export function mountViewport(
  editor: Editor,
  host: HTMLElement,
  isSoftware: boolean,
  onStatus: (status: ViewportStatus) => void,
  showBone: ShowBone,
): () => void {
  const canvas = document.createElement('canvas');
  const stage = createStage(canvas, { quality: isSoftware ? 'draft' : 'full' });
  host.append(canvas);
  const cast = createCast(editor, stage, wake);
  const direct = createDirector(editor, stage, cast);
  const withLens = createLens(editor, stage);
  const manipulator = createManipulator(editor, stage, cast, host, wake);
  const display: Display = { width: 0, height: 0, pixelRatio: 1, isSoftware };

  let request: number | undefined;
  let stillTimer: ReturnType<typeof setTimeout> | undefined;
  let lastTickMilliseconds: number | undefined;
  let drawnAt = 0;
  let posed: unknown[] = [];
  let drawn: unknown[] = [];
  let status: ViewportStatus | undefined;

  function wake(): void {
    request ??= requestAnimationFrame(tick);
  }

  function tick(milliseconds: number): void {
    const elapsedSeconds = lastTickMilliseconds
      ? (milliseconds - lastTickMilliseconds) / 1000
      : FRAME_SECONDS;
    request = undefined;
    const { isWriteLate } = editor.session.getState();
    if (isWriteLate && performance.now() - drawnAt < GIVE_WAY_MILLISECONDS) return void wake();
    cast.sync();
    const isMoving = display.width > 0 && display.height > 0 && advance(elapsedSeconds);
    // Waiting to be woken by the clock's next tick would draw only every other frame.
    const goesOn = isMoving || editor.transport.getState().playing;
    lastTickMilliseconds = goesOn ? milliseconds : undefined;
    if (goesOn) wake();
    const isLost = stage.renderer.getContext().isContextLost();
    const now = isLost ? 'lost' : cast.isLoading() ? 'loading' : 'ready';
    if (now !== status) onStatus(now);
    status = now;
  }

  /** Brings the picture up to date, and says whether the camera has further to go. */
  function advance(elapsedSeconds: number): boolean {
    pose();
    stage.camera.aspect = display.width / display.height;
    const isMoving = withLens(() => direct(elapsedSeconds, manipulator.isDragging()));
    resumeCamera();
    // Some overlays turn with the camera.
    pose();
    const shown = [...posed, ...stage.camera.position, ...stage.target, ...Object.values(display)];
    if (!shallow(shown, drawn)) draw(false);
    drawn = shown;
    return isMoving;
  }

  function resumeCamera(): void {
    const shot = interrupted.get(editor);
    if (!shot || cast.isLoading()) return;
    interrupted.delete(editor);
    stage.camera.position.copy(shot.position);
    stage.camera.lookAt(stage.target.copy(shot.target));
  }

  function pose(): void {
    const inputs = [...cast.inputs(), ...manipulator.inputs()];
    if (shallow(inputs, posed)) return;
    posed = inputs;
    cast.update();
    manipulator.update();
    const { character, selectedNode } = editor.view.getState();
    const instance = cast.actorOf(character)?.instance;
    if (selectedNode !== null && instance?.rig.nodes[selectedNode])
      showBone(instance, selectedNode);
  }

  function draw(isStill: boolean): void {
    stage.setSize(...drawingSize(display, isStill));
    stage.render();
    drawnAt = performance.now();
    clearTimeout(stillTimer);
    if (isSoftware && !isStill) stillTimer = setTimeout(sharpen, STILL_AFTER_MILLISECONDS);
  }

  function sharpen(): void {
    if (request === undefined && display.width > 0 && display.height > 0) draw(true);
  }

  function redraw(): void {
    drawn = [];
    wake();
  }

  const observer = new ResizeObserver(() => {
    display.width = host.clientWidth;
    display.height = host.clientHeight;
    display.pixelRatio = devicePixelRatio;
    wake();
  });
  observer.observe(host);
  const listeners = new AbortController();
  const { signal } = listeners;
  startNavigation(stage, host, wake, signal);
  selectOnClick(editor, stage.camera, cast, host, signal);
  canvas.addEventListener('webglcontextlost', wake, { signal });
  canvas.addEventListener('webglcontextrestored', redraw, { signal });
  const stores = [
    editor.document,
    editor.content,
    editor.physics,
    editor.view,
    editor.preferences,
    editor.transport,
  ];
  const unsubscribes = stores.map((store) => store.subscribe(wake));
  wake();

  return () => {
    if (status === 'lost')
      interrupted.set(editor, { position: stage.camera.position, target: stage.target });
    for (const unsubscribe of unsubscribes) unsubscribe();
    listeners.abort();
    observer.disconnect();
    manipulator.dispose();
    if (request !== undefined) cancelAnimationFrame(request);
    clearTimeout(stillTimer);
    cast.dispose();
    stage.dispose();
    canvas.remove();
  };
}
