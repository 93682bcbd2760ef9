import { type Grip, gripMatrix } from '../rig/grip';
import type { ModelInstance } from './instance';

/**
 * Puts `prop` where `holder` has it in its last pose. Call it after each `holder.setPose`.
 * A prop is an instance like any other, which stays at rest. The caller still disposes of it.
 */
export function hold(holder: ModelInstance, prop: ModelInstance, grip: Grip): void {
  const { object } = prop;
  if (object.parent !== holder.object) holder.object.add(object);
  object.matrixAutoUpdate = false;
  gripMatrix(object.matrix, grip, holder.world);
  object.matrixWorldNeedsUpdate = true;
}
