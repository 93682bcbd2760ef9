import { type Grip, gripMatrix } from '../rig/grip';
import type { Figure } from './figure';

/**
 * Puts `prop` where `holder` has it in its last pose. Call it after each `holder.setPose`.
 * A prop is a figure like any other, which stays at rest. The caller still disposes of it.
 */
export function hold(holder: Figure, prop: Figure, grip: Grip): void {
  const { object } = prop;
  if (object.parent !== holder.object) holder.object.add(object);
  object.matrixAutoUpdate = false;
  gripMatrix(object.matrix, grip, holder.world);
  object.matrixWorldNeedsUpdate = true;
}
