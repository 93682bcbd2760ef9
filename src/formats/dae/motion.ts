import { distinctTimes, EPSILON_SECONDS, indexAtOrBefore } from '../../base/time';
import { evaluateCurve, type FCurve, spanAt } from '../scene/curve';
import type { NodeChannel, NodeMotion } from '../scene/resample';
import type { DrivingCurve } from '../scene/sample-times';
import { flattenSteps, mixMatrices, type TransformStep } from './transform';

/** The curve, if any, on each component of each animated transform step. */
export type StepCurves = Map<TransformStep, (FCurve | undefined)[]>;

const KEYED_BY: Record<TransformStep['kind'], NodeChannel[]> = {
  matrix: ['position', 'rotation', 'scale'],
  lookat: ['position', 'rotation'],
  translate: ['position'],
  rotate: ['rotation'],
  scale: ['scale'],
};
const DRIVER_KINDS: Partial<Record<TransformStep['kind'], DrivingCurve['kind']>> = {
  rotate: 'angle',
  lookat: 'nonlinear',
};

export function nodeMotion(steps: TransformStep[], animated: StepCurves): NodeMotion {
  const moving = steps.filter((step) => animated.has(step));
  const samplers = steps.map((step) => stepSampler(step, animated.get(step) ?? []));
  return {
    drivers: moving.flatMap((step) =>
      (animated.get(step) ?? []).flatMap((curve) =>
        curve ? [{ curve, kind: DRIVER_KINDS[step.kind] ?? 'plain' }] : [],
      ),
    ),
    keyed: moving.flatMap(({ kind }) => KEYED_BY[kind]),
    at: (time) => flattenSteps(steps.map(({ kind }, i) => ({ kind, values: samplers[i](time) }))),
  };
}

/** Returns a function that gives a step's values at a time. */
function stepSampler(
  step: TransformStep,
  slots: (FCurve | undefined)[],
): (time: number) => number[] {
  const valuesAt = (time: number): number[] =>
    step.values.map((saved, i) => (slots[i] ? evaluateCurve(slots[i], time) : saved));
  // A matrix's first three columns hold its rotation, so they cannot be interpolated separately.
  const turning = slots.flatMap((curve, i) => (curve && i % 4 < 3 && i < 12 ? [curve] : []));
  if (step.kind !== 'matrix' || turning.length === 0) return valuesAt;

  const keys = distinctTimes(
    [...new Set(turning.map(({ times }) => times))].flatMap((t) => [...t]),
  );
  return (time) => {
    const values = valuesAt(time);
    const key = indexAtOrBefore(keys, time + EPSILON_SECONDS);
    const isBetween = key >= 0 && key < keys.length - 1 && time - keys[key] > EPSILON_SECONDS;
    if (!isBetween || turning.some((curve) => spanAt(curve, time) === 'step')) return values;
    const share = (time - keys[key]) / (keys[key + 1] - keys[key]);
    const mixed = mixMatrices(valuesAt(keys[key]), valuesAt(keys[key + 1]), share);
    return values.map((value, i) => (i % 4 < 3 ? mixed[i] : value));
  };
}
