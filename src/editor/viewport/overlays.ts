import { type Camera, Color, type Object3D } from 'three';
import { createBones } from '../../stage/bones';
import type { ModelInstance } from '../../stage/instance';
import { PALETTE } from '../../stage/palette';
import type { Editor } from '../state/editor';
import { compareOverlay, onionOverlay, trailOverlay } from './compare/overlays';
import { physicsOverlay } from './physics-overlay';

/** Something that is drawn with one character, and is not part of it. */
export interface Overlay {
  /** Hangs from the instance's object, so its space is that of `instance.world`. */
  object: Object3D;
  /** The state that it shows, beyond the pose. The viewport draws again when any of it changes. */
  inputs(): unknown[];
  /** Called before each draw, once the instance has been posed. */
  update(): void;
  dispose(): void;
}

export interface OverlayContext {
  editor: Editor;
  instance: ModelInstance;
  camera: Camera;
  /** Its index in the project and in `content.cast`. */
  character: number;
}

/** Each character gets one of each. To add an overlay, list it here. */
export const OVERLAYS: ((context: OverlayContext) => Overlay)[] = [
  skeletonOverlay,
  physicsOverlay,
  compareOverlay,
  onionOverlay,
  trailOverlay,
];

/** Every bone while the skeleton is shown, and the selected bone always. */
function skeletonOverlay({ editor, instance, character }: OverlayContext): Overlay {
  const bones = createBones(instance.rig, instance.sizeMetres, 'overlay');
  const plain = new Color(PALETTE.bone);
  // Brighter than white would allow, so that it stands out on a tinted mask.
  const highlight = new Color(PALETTE.accent).multiplyScalar(2);
  const inputs = (): [showAll: boolean, selected: number | null] => {
    const view = editor.view.getState();
    const selected = view.character === character ? view.selectedNode : null;
    return [editor.preferences.getState().showSkeleton, selected];
  };
  return {
    object: bones.object,
    inputs,
    update() {
      const [showAll, selected] = inputs();
      bones.object.visible = showAll || selected !== null;
      if (!bones.object.visible) return;
      bones.paint((node) => (node === selected ? highlight : showAll ? plain : null));
      bones.update(instance.world);
    },
    dispose: bones.dispose,
  };
}
