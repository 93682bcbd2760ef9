import { LIMB_ENDS } from '../../rig/limbs';
import { PinStep } from '../../steps/pin/pin-step';
import type { PoseAt, PoseStep } from '../../steps/step';
import type { Finding } from './finding';
import { fix } from './fixes';
import { runsOf, worstOf } from './recording';

/** The least that is reported, in metres on a grown person. */
const MISS = 0.005;

/** The stretches in which a hand or a foot cannot reach its pin. Fades do not count. */
export function pinFindings(
  { steps, blendAt }: { steps: readonly PoseStep[]; blendAt: PoseAt },
  times: Float64Array,
  size: number,
): Finding[] {
  const step = steps.find((each) => each instanceof PinStep);
  if (!step) return [];
  const misses = Array.from(times, (time) => step.missesAt(time, blendAt));
  return LIMB_ENDS.flatMap((part) => {
    const metres = misses.map((miss) => miss[part] ?? 0);
    return runsOf(times.length, (i) => metres[i] > MISS * size).map((run): Finding => {
      const worst = worstOf(run, (i) => metres[i]);
      const [start, end, time] = [...run, worst].map((i) => times[i]);
      const miss = { start, end, time, metres: metres[worst] };
      return { kind: 'contact', part, pinned: true, ...miss, fix: fix('release') };
    });
  });
}
