import type { Joint, RigidBody } from '../core/mmd/types';

/** How a body is tied to one that follows its bone. */
export interface Tether {
  /** The index of that body. */
  holder: number;
  /** The length of the way there, through the joints. */
  reachUnits: number;
}

/** The tether with the fewest joints for each body, or undefined for one that is free to fall. */
export function findTethers(
  bodies: readonly RigidBody[],
  joints: readonly Joint[],
): (Tether | undefined)[] {
  const tethers = bodies.map(({ mode }, holder) =>
    mode === 'follow' ? { holder, reachUnits: 0 } : undefined,
  );
  const queue = bodies.flatMap((_, body) => (tethers[body] ? [body] : []));
  for (const body of queue) {
    for (const joint of joints) {
      const end = joint.bodies.indexOf(body);
      const other = joint.bodies[1 - end];
      const from = tethers[body];
      if (end < 0 || tethers[other] || !from) continue;
      const toJoint = (index: number): number =>
        Math.hypot(...bodies[index].position.map((value, k) => value - joint.position[k]));
      tethers[other] = { ...from, reachUnits: from.reachUnits + toJoint(body) + toJoint(other) };
      queue.push(other);
    }
  }
  return tethers;
}
