import type { Joint, RigidBody } from '../rig/mmd/types';
import { isWithin, type Rig } from '../rig/rig';

const MOST_STRETCH = 0.15;

/** How a body is tied to one that follows its bone. */
export interface Tether {
  /** The index of that body. */
  holder: number;
  /** The length of the way there, through the joints. */
  reachUnits: number;
  /** How far the last of those joints may slide. */
  slackUnits: number;
}

/** The shortest tether of each body, or undefined for one that is free to fall. */
export function findTethers(
  bodies: readonly RigidBody[],
  joints: readonly Joint[],
): (Tether | undefined)[] {
  const tethers = bodies.map(({ mode }, holder): Tether | undefined =>
    mode === 'follow' ? { holder, reachUnits: 0, slackUnits: 0 } : undefined,
  );
  const links = joints.flatMap((joint) => {
    const [a, b] = joint.bodies;
    const toJoint = (body: number): number =>
      Math.hypot(...bodies[body].position.map((value, k) => value - joint.position[k]));
    const slackUnits = slackOf(joint);
    const units = toJoint(a) + slackUnits + toJoint(b);
    return [
      { from: a, to: b, units, slackUnits },
      { from: b, to: a, units, slackUnits },
    ];
  });
  for (let hasShortened = true; hasShortened; ) {
    hasShortened = false;
    for (const { from, to, units, slackUnits } of links) {
      const known = tethers[from];
      if (!known || !(known.reachUnits + units < (tethers[to]?.reachUnits ?? Infinity))) continue;
      tethers[to] = { holder: known.holder, reachUnits: known.reachUnits + units, slackUnits };
      hasShortened = true;
    }
  }
  return tethers;
}

function slackOf({ linearLimits: { min, max } }: Joint): number {
  return Math.hypot(...min.map((low, k) => (low > max[k] ? Infinity : Math.max(-low, max[k]))));
}

/**
 * The furthest that a body may take its bone from that bone's parent. Bullet's joints give in a
 * fast move, and the mesh should not. There is no limit where the joints hang the body from some
 * other part of the model than the skeleton does.
 */
export function longestBoneUnits(rig: Rig, node: number, tether: Tether | undefined): number {
  const holder = tether && rig.mmd?.bodies[tether.holder].node;
  if (!tether || holder === undefined || holder < 0) return Infinity;
  const { parent, position } = rig.nodes[node];
  const above = rig.nodes[holder].parent;
  if (!isWithin(rig, parent, above < 0 ? holder : above)) return Infinity;
  const length = Math.hypot(...position);
  return length + Math.max(MOST_STRETCH * length, tether.slackUnits);
}
