import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { pickBone } from '../../stage/pick';
import type { Stage } from '../../stage/stage';
import type { Editor } from '../state/editor';
import type { Cast } from './cast';

/** A press that moves further than this is an orbit, and selects nothing. */
const CLICK_PIXELS = 4;

/** Drag to orbit, right-drag or Shift-drag to pan, and scroll or pinch to zoom. */
export function createOrbit(
  { camera, target }: Stage,
  canvas: HTMLElement,
  onMove: () => void,
): OrbitControls {
  const controls = new OrbitControls(camera);
  controls.target = target;
  controls.zoomToCursor = true;
  controls.minDistance = 1e-3;
  controls.maxDistance = 1e5;
  controls.connect(canvas);
  controls.update();
  controls.addEventListener('change', onMove);
  return controls;
}

/** A click selects the nearest bone of any character, or clears the selection. */
export function selectBonesOnClick(
  editor: Editor,
  { camera }: Stage,
  cast: Cast,
  canvas: HTMLElement,
  signal: AbortSignal,
): void {
  let press: PointerEvent | undefined;
  const onPress = (event: PointerEvent): void => {
    press = event;
  };
  const onClick = ({ clientX, clientY }: MouseEvent): void => {
    if (!press || Math.hypot(clientX - press.clientX, clientY - press.clientY) > CLICK_PIXELS)
      return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const pointer = { x: clientX - left, y: clientY - top, width, height };
    const hits = editor.content.getState().cast.flatMap((_, character) => {
      const actor = cast.actorOf(character);
      const hit = actor && pickBone(actor.figure, camera, pointer);
      return hit ? [{ character, ...hit }] : [];
    });
    const hit = hits.sort((a, b) => a.pixels - b.pixels).at(0);
    editor.view.setState(
      hit ? { character: hit.character, selectedNode: hit.node } : { selectedNode: null },
    );
  };
  canvas.addEventListener('pointerdown', onPress, { signal });
  canvas.addEventListener('click', onClick, { signal });
}
