import { Vector3 } from 'three';

/** A limb that needs its first joint brought, or kept, within `span` of its goal. */
export interface Pull {
  from: Vector3;
  goal: Vector3;
  span: number;
  /** From 0 to 1, as its pin fades in. */
  weight: number;
}

/** A part of the body that limbs hang from, and that moves in three ways: the spine, or the hips. */
export interface Support {
  /** The length of its limbs, in metres. */
  metres: number;
  /** Where `point` goes when it moves by `amount`. */
  carry(point: Vector3, amount: Vector3): Vector3;
  /** How fast `point` goes along `direction`, in metres for each unit of each way of moving. */
  gradient(point: Vector3, direction: Vector3): Vector3;
}

/** How far a limb that needed no help can be pulled against, in limb lengths. */
const PLAY = 0.02;
/** A limb whose pin has yet to fade in gives way as if it asked for this much. */
const FADED_PLAY = 0.5;
/** The cost of moving at all. It is low, so that a pull within range is met in full. */
const EFFORT = 0.05;
const ROUNDS = 10;
const SWEEPS = 8;

/**
 * The least movement of `support` that meets every pull. Where they conflict, a limb that asks for
 * little wins over one that asks for much, so a hand that holds is not torn off by one that reaches.
 *
 * Each round solves the linearised problem by Hildreth's method. The counts are fixed and every
 * step is continuous, so the result is continuous in the pulls.
 */
export function balance(support: Support, pulls: readonly Pull[]): Vector3 {
  const { metres } = support;
  const amount = new Vector3();
  const needs = pulls.map(({ from, goal, span }) => Math.max(0, from.distanceTo(goal) - span));
  if (needs.every((need) => need === 0)) return amount;
  const compliances = pulls.map(
    ({ weight }, i) => (needs[i] / metres + PLAY + FADED_PLAY * (1 - weight)) ** 2 / weight,
  );
  const forces = pulls.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    const rows = pulls.map(({ from, goal, span }) => {
      const point = support.carry(from, amount);
      const toGoal = goal.clone().sub(point);
      const excess = (toGoal.length() - span) / metres;
      const gradient = support.gradient(point, toGoal.normalize()).divideScalar(metres);
      return { gradient, needed: excess + gradient.dot(amount) };
    });
    // Strong forces bend the problem more, so the step that the linear one suggests is damped.
    const damping = forces.reduce((sum, force) => sum + force, 0);
    const inertia = EFFORT + damping;
    amount.multiplyScalar(damping / inertia);
    for (const [i, { gradient }] of rows.entries())
      amount.addScaledVector(gradient, forces[i] / inertia);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const [i, { gradient, needed }] of rows.entries()) {
        const unmet = needed - gradient.dot(amount) - compliances[i] * forces[i];
        const more = Math.max(-forces[i], unmet / (compliances[i] + gradient.lengthSq() / inertia));
        forces[i] += more;
        amount.addScaledVector(gradient, more / inertia);
      }
    }
  }
  return amount;
}
