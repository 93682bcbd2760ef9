import { Matrix4, Vector3 } from 'three';
import { travelAt } from '../../blend/sway';
import type { NamedRange } from '../../project/schema';
import { findCarriers } from './carriers';
import { findHeading, travels } from './heading';
import { findHeight, findSteeredTravel, findTravel } from './path';
import { type Motion, traceBody } from './trace';

/** Where a root stands: its offset from rest in metres, and its turn about the vertical in radians. */
export interface RootPlace {
  offset: Vector3;
  heading: number;
}

/** The part of a motion that a range's settings count as root motion. */
export interface RootMotion {
  /** Whether turning is part of it. If not, its heading is always 0. */
  turns: boolean;
  at(time: number): RootPlace;
  /** The way that the body faces, whether or not the root turns with it. */
  facingAt(time: number): number;
  /** The length of the root's path over the floor. */
  metres: number;
  /** The move that takes a body from rest to a place. It turns about the hips. */
  moveTo(place: RootPlace): Matrix4;
}

export type RootSettings = Pick<NamedRange, 'root' | 'turning' | 'height' | 'loop'>;

const STILL: RootMotion = {
  turns: false,
  at: () => ({ offset: new Vector3(), heading: 0 }),
  facingAt: () => 0,
  metres: 0,
  moveTo: () => new Matrix4(),
};

export function findRootMotion(motion: Motion, settings: RootSettings): RootMotion {
  const hips = motion.rig.roles.hips ?? findCarriers(motion).hips;
  if (hips === undefined) return STILL;
  const trace = traceBody(motion, hips);
  const { root, turning, height, loop } = settings;
  // With no root node, a loop on the spot has to end facing as it began, or players would show a
  // jump. One that travels ends elsewhere in any case.
  const turns = turning
    ? turning === 'root'
    : root === 'node' || (root === 'hips' && travels(trace));
  const heading = findHeading(trace, loop);
  const { x, z } = turns ? findSteeredTravel(trace, heading) : findTravel(trace);
  const y = height === 'root' ? findHeight(trace) : new Float64Array(x.length);

  const span = { from: 0, to: motion.durationSeconds, x, z };
  const facingAt = (time: number): number => travelAt(span, heading, time);
  const { spot } = trace;
  return {
    turns,
    at: (time) => ({
      offset: new Vector3(...[x, y, z].map((axis) => travelAt(span, axis, time))),
      heading: turns ? facingAt(time) : 0,
    }),
    facingAt,
    metres: x
      .subarray(1)
      .reduce((sum, _, i) => sum + Math.hypot(x[i + 1] - x[i], z[i + 1] - z[i]), 0),
    moveTo({ offset, heading: radians }) {
      const turn = new Matrix4().makeRotationY(radians);
      return turn.setPosition(spot.clone().applyMatrix4(turn).negate().add(spot).add(offset));
    },
  };
}
