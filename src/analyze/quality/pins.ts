import { limbsOf } from '../../rig/limbs';
import type { Rig } from '../../rig/rig';
import { type HeldLimb, PinStep } from '../../steps/pin/pin-step';
import type { PoseAt, PoseStep } from '../../steps/step';
import { boneLabel } from './bone-label';
import type { Finding } from './finding';
import { fix } from './fixes';
import { runsOf, worstOf } from './recording';

/** The least that is reported, in metres on a grown person. */
const MISS = 0.005;
const FLIP = 0.12;

/**
 * The stretches in which a hand or a foot cannot reach its pin, or its elbow or knee flips over as
 * the pin passes through the body or round it. Fades do not count.
 */
export function pinFindings(
  { rig, steps, blendAt }: { rig: Rig; steps: readonly PoseStep[]; blendAt: PoseAt },
  times: Float64Array,
  size: number,
): Finding[] {
  const step = steps.find((each) => each instanceof PinStep);
  if (!step) return [];
  const held = Array.from(times, (time) => step.heldAt(time, blendAt));
  const stretchesOver = (least: number, metres: readonly number[]) =>
    runsOf(times.length, (i) => metres[i] > least * size).map((run) => {
      const worst = worstOf(run, (i) => metres[i]);
      const [start, end, time] = [...run, worst].map((i) => times[i]);
      return { start, end, time, metres: metres[worst], fix: fix('release') };
    });
  return limbsOf(rig).flatMap(({ role: part, middle }) => {
    const limb = held.map((frame) => frame[part]);
    const misses = limb.map((now) => now?.miss ?? 0);
    const flips = limb.map((now, i) => flipBetween(limb[i - 1], now));
    const bone = boneLabel(rig, middle);
    return [
      ...stretchesOver(MISS, misses).map(
        (each): Finding => ({ kind: 'contact', part, pinned: true, ...each }),
      ),
      ...stretchesOver(FLIP, flips).map((each): Finding => ({ kind: 'pop', part, bone, ...each })),
    ];
  });
}

/** How much further the middle joint moves than the end does. */
function flipBetween(was?: HeldLimb, now?: HeldLimb): number {
  return was && now ? now.middle.distanceTo(was.middle) - now.end.distanceTo(was.end) : 0;
}
