import { checkLimit } from '../base/limits';
import { bakesPhysics } from './formats';
import type { BakeOptions } from './options';
import type { ExportPlan } from './segment';
import type { ExportModel } from './writer';

/** The approximate size of one joint in one row of a BVH. */
const BVH_JOINT_BYTES = 24;

/** Refuses an export that will exceed a limit, before anything is simulated or sampled in full. */
export async function checkExportSize(
  model: ExportModel,
  plans: ExportPlan[],
  { format, physics, toleranceMm = 0 }: BakeOptions,
): Promise<void> {
  for (const { ranges, timing } of plans) {
    for (const { start, end } of ranges) {
      const frames = (end - start) * timing.fps;
      checkLimit('frames', frames);
      if (format === 'bvh')
        checkLimit('fileBytes', BVH_JOINT_BYTES * model.rig.bones.length * frames);
    }
  }
  if (format !== 'json') return;
  const { checkJsonSize } = await import('./json-size');
  await checkJsonSize(model, plans, toleranceMm / 1000, bakesPhysics(format, physics));
}
