import { Texture } from 'three';
import { blame, type Warning } from '../base/problem';
import type { Surface } from '../formats/surface';
import type { Backdrop } from '../media/backdrop';
import type { Light } from '../media/light/light';
import type { Rig } from '../rig/rig';
import { createModelInstance, type ModelInstance } from './instance';
import { loadBackground } from './picture';
import { type Arrangement, arrangeScenery, makeScenery } from './scenery';
import type { StageLook } from './studio';
import { disposeTexture } from './tree';

/** A project's stage, with its files read. */
export interface SetPlan {
  scenery: readonly (Arrangement & { model: string; rig: Rig; surface: Surface })[];
  backdrop: Backdrop;
  /** The content of the backdrop's image. */
  imageBytes?: Uint8Array;
  lightAt(time: number): Light;
}

/** The same, built for a `Studio` to show. The viewport builds its own, piece by piece. */
export interface StageSet {
  scenery: ModelInstance[];
  /** It has no grid. */
  lookAt(time: number): StageLook;
  warnings: Warning[];
  dispose(): void;
}

/** Scenery or a picture that cannot be built is left out, with a warning. */
export async function buildSet(plan: SetPlan): Promise<StageSet> {
  const { backdrop, imageBytes, lightAt } = plan;
  const scenery: ModelInstance[] = [];
  const warnings: Warning[] = [];
  for (const piece of plan.scenery) {
    try {
      const instance = await createModelInstance(piece.rig, piece.surface);
      scenery.push(instance);
      warnings.push(...instance.warnings.map((each) => ({ file: piece.model, ...each })));
      makeScenery(instance);
      arrangeScenery(instance, piece);
    } catch (error) {
      warnings.push(blame(error, piece.model).problem);
    }
  }
  const loaded = backdrop.image && (await loadBackground(backdrop.image, imageBytes));
  const picture = loaded instanceof Texture ? loaded : undefined;
  if (loaded && !(loaded instanceof Texture)) warnings.push(loaded);
  return {
    scenery,
    lookAt: (time) => ({ ...backdrop, picture, light: lightAt(time), grid: false }),
    warnings,
    dispose() {
      for (const instance of scenery) instance.dispose();
      if (picture) disposeTexture(picture);
    },
  };
}
