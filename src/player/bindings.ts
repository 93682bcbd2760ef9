import type { Binding, BindOptions } from '../bind/options';
import type { Rig } from '../rig/rig';
import type { FileSettings } from '../rig/settings';
import { bindMotion, type Motion } from '../runtime/library';

/** The clips that `play` has bound. Characters of one model have one rig, and so share them. */
export class Bindings {
  /** The innermost keys are the JSON of the bind options. */
  private readonly bound = new WeakMap<Rig, WeakMap<Motion, Map<string, Binding>>>();

  of(motion: Motion, model: { rig: Rig; settings: FileSettings }, options: BindOptions): Binding {
    const byMotion = this.bound.get(model.rig) ?? new WeakMap<Motion, Map<string, Binding>>();
    const byOptions = byMotion.get(motion) ?? new Map<string, Binding>();
    const key = JSON.stringify(options);
    const binding = byOptions.get(key) ?? bindMotion(motion, model, options);
    this.bound.set(model.rig, byMotion.set(motion, byOptions.set(key, binding)));
    return binding;
  }
}
