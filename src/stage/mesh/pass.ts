import type { Material } from 'three';

/** One drawing of a run of triangles. A material takes two where it has an outline or soft alpha. */
export interface Pass {
  material: Material;
  castsShadow: boolean;
}
