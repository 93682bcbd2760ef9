import { Shared } from '../base/shared';
import type { Surface } from '../formats/surface';
import type { Rig } from '../rig/rig';
import type { Body } from './body';
import { instanceOf, loadBody, type ModelInstance } from './instance';
import { resourcesOf } from './tree';

/**
 * Makes instances that share their model's geometry, textures and materials, which are built once
 * and freed with the last of them. Each has its own pose and morphs, but they take a tint together.
 */
export class ModelPool {
  /** These are only copied, and never shown. */
  private readonly bodies = new Shared<Rig, Body>();

  async createInstance(rig: Rig, surface: Surface | undefined): Promise<ModelInstance> {
    if (!surface) return instanceOf(rig);
    const { value: body, release } = await this.bodies.take(rig, () => loadBody(rig, surface));
    return instanceOf(rig, body.copy(), () => (release() ? undefined : resourcesOf(body.anchors)));
  }
}
