import { LineBasicMaterial, type LineBasicMaterialParameters, type Object3D } from 'three';
import type { World } from '../rig/world';

/** Lines on a character's bones, which need nothing but its pose. */
export interface Wires {
  object: Object3D;
  update(world: World): void;
  dispose(): void;
}

/** Above every character's render order. */
export const WIRE_ORDER = 9000;

/** For lines that show through the character. */
export function createWireMaterial(look: LineBasicMaterialParameters): LineBasicMaterial {
  return new LineBasicMaterial({ depthTest: false, transparent: true, toneMapped: false, ...look });
}
