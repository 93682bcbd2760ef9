import { bindInline } from '../../bind/inline-clip';
import type { Binding, ConfiguredRig } from '../../bind/options';
import type { Strip } from '../../project/schema';
import type { Rig } from '../../rig/rig';

/** A change to a file's settings gives it a new rig, so the rig is all the key that is needed. */
const bound = new WeakMap<Rig, WeakMap<Strip, Binding>>();

/** Poses and faces are bound here and not in the worker, so that they keep up with a drag. */
export function bindInlineStrip(model: ConfiguredRig, strip: Strip): Binding {
  const byStrip = bound.get(model.rig) ?? new WeakMap<Strip, Binding>();
  const binding = byStrip.get(strip) ?? bindInline(strip, model, strip);
  bound.set(model.rig, byStrip.set(strip, binding));
  return binding;
}
