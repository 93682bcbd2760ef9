import type { Binding } from '../../bind/options';
import { bindPose, type PoseTurns } from '../../bind/pose-clip';
import type { Strip } from '../../project/schema';
import type { Rig } from '../../rig/rig';

const bound = new WeakMap<Rig, WeakMap<Strip, Binding>>();

/** A pose strip is bound here and not in the worker, so that its bone keeps up with the gizmo. */
export function bindPoseStrip(rig: Rig, strip: Strip, turns: PoseTurns): Binding {
  const byStrip = bound.get(rig) ?? new WeakMap<Strip, Binding>();
  const binding = byStrip.get(strip) ?? bindPose(rig, turns, strip);
  bound.set(rig, byStrip.set(strip, binding));
  return binding;
}
