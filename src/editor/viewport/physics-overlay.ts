import { Group } from 'three';
import type { Inventory } from '../../physics/inventory';
import { createWires, type Wires } from '../../stage/physics-wires';
import type { Overlay, OverlayContext } from './overlays';

/** A character's bodies, joints, springs and colliders, while they are shown. */
export function physicsOverlay({ editor, instance, character }: OverlayContext): Overlay {
  const object = new Group();
  let drawn: Inventory | undefined;
  let wires: Wires | undefined;
  const wanted = (): Inventory | undefined => {
    const inventory = editor.physics.getState().previews[character]?.inventory;
    const isShown = editor.preferences.getState().showPhysics && inventory?.rig === instance.rig;
    return isShown ? inventory : undefined;
  };
  return {
    object,
    inputs: () => [wanted()],
    update() {
      if (wanted() !== drawn) {
        drawn = wanted();
        wires?.dispose();
        wires = drawn && createWires(drawn);
        object.clear();
        if (wires) object.add(wires.object);
      }
      wires?.update(instance.world);
    },
    dispose: () => wires?.dispose(),
  };
}
