import { Bone, type Object3D } from 'three';
import type { Warning } from '../base/problem';
import type { World } from '../rig/world';

/** A surface as three.js objects, whatever its format. */
export interface Body {
  /**
   * One for each entry of a `World`, with the meshes as their children. None is another's child:
   * the instance gives each its matrix from `World`, so the picture cannot differ from the export.
   */
  anchors: Object3D[];
  /** Takes the result of `resolveMorphs`. */
  setMorphs(weights: Float64Array): void;
  warnings: Warning[];
  /** Another that shares all that morphs leave alone. This one must never have been shown. */
  copy(): Body;
}

export function createAnchors(count: number): Bone[] {
  return Array.from({ length: count }, () => new Bone());
}

export function placeAnchors(anchors: Object3D[], { matrices }: World): void {
  for (let node = 0; node < anchors.length; node++) {
    anchors[node].matrix.fromArray(matrices, 16 * node);
    anchors[node].matrixWorldNeedsUpdate = true;
  }
}
