import { Vector3 } from 'three';
import { clamp } from '../rig/math';
import type { BodyShape, RigidBody } from '../rig/mmd/types';
import type { AttachedBody } from './attached-bodies';
import { type BulletBody, ORIGIN } from './bullet-world';
import { STEP_SECONDS } from './character';

/** A body leaves the floor by this share of its depth in a step, and no faster than this. */
const PUSH = { share: 0.3, mostUnitsASecond: 6 };
const FRICTION = 1;
/** Bodies are often much fatter than the hair that they move, which would hover. */
const WIDEST_RADIUS_UNITS = 0.5;
/** A body this deep is being driven in end first. It slips, and this share of the push is sideways. */
const SUNK = { units: 0.5, sideways: 0.2 };

/** A shape as balls of one radius. */
interface Balls {
  centres: Vector3[];
  radius: number;
  /** The radius of the sphere around them all. */
  reach: number;
}

const [arm, velocity, spin, lever, outward] = [0, 1, 2, 3, 4].map(() => new Vector3());

/**
 * Returns the function that rests bodies on the floor, by changing their speeds before Bullet's step.
 * Joints and the character's own bodies can then overrule it. A plane in Bullet would not give way,
 * and hair that is caught between it and the back of a character who is lying down would thrash.
 *
 * Counterweights that hang below the floor at rest pass through it, as do bodies that nothing holds.
 */
export function createBodyFloor(
  bodies: readonly RigidBody[],
  attached: readonly AttachedBody[],
): (heap: Float32Array, floorUnits: number, gravityUnits: number) => void {
  const resting = bodies.flatMap(({ mode, position, shape }, i) => {
    const { tether } = attached[i];
    if (mode === 'follow' || !tether || position[1] < 0) return [];
    return { each: attached[i], holder: attached[tether.holder].body, balls: ballsOf(shape) };
  });
  return (heap, floorUnits, gravityUnits) => {
    // Bullet is about to add this much speed.
    const fall = gravityUnits * STEP_SECONDS;
    for (const { each, holder, balls } of resting) {
      const { body, isHeld } = each;
      const height = heap[body.transform + ORIGIN + 1] - floorUnits;
      const descent = (fall - heap[body.velocity + 1]) * STEP_SECONDS;
      if (isHeld || height - balls.reach > descent) continue;
      velocity.fromArray(heap, body.velocity);
      spin.fromArray(heap, body.spin);
      const pushed = pushUp(heap, body, balls, height, fall);
      if (pushed === 0) continue;
      outward
        .fromArray(heap, body.transform + ORIGIN)
        .sub(arm.fromArray(heap, holder.transform + ORIGIN));
      slide(pushed, clamp((balls.radius - height) / SUNK.units, 0, 1));
      velocity.toArray(heap, body.velocity);
      spin.toArray(heap, body.spin);
    }
  };
}

/** Changes `velocity` and `spin` so that no ball sinks, and gives the upward impulse for a mass of 1. */
function pushUp(
  heap: Float32Array,
  body: BulletBody,
  balls: Balls,
  height: number,
  fall: number,
): number {
  // The inertia is taken to be the same about every axis.
  const inertia = balls.reach ** 2 / 2;
  let pushed = 0;
  // Twice over, since lifting one end lowers the other.
  for (let pass = 0; pass < 2; pass++) {
    for (const centre of balls.centres) {
      for (let row = 0; row < 3; row++)
        arm.setComponent(row, lever.fromArray(heap, body.transform + 4 * row).dot(centre));
      lever.set(-arm.z, 0, arm.x);
      const lack = fall + leastRise(height + arm.y - balls.radius) - velocity.y - spin.dot(lever);
      if (!(lack > 0)) continue;
      const impulse = lack / (1 + lever.lengthSq() / inertia);
      velocity.y += impulse;
      spin.addScaledVector(lever, impulse / inertia);
      pushed += impulse;
    }
  }
  return pushed;
}

/** Friction, which gives way to a push `outward` as `sunk` nears 1, so that hair that hangs plumb folds. */
function slide(pushed: number, sunk: number): void {
  const speed = Math.hypot(velocity.x, velocity.z);
  const kept = speed > 0 ? Math.max(0, 1 - (FRICTION * (1 - sunk) * pushed) / speed) : 1;
  velocity.set(kept * velocity.x, velocity.y, kept * velocity.z);
  spin.y *= kept;
  if (outward.setY(0).lengthSq() === 0) outward.z = -1;
  velocity.add(outward.setLength(SUNK.sideways * sunk * pushed));
}

/** The least upward speed of a point that is `gap` above the floor: it may land, or must come out. */
function leastRise(gap: number): number {
  if (gap > 0) return -gap / STEP_SECONDS;
  return Math.min((-PUSH.share * gap) / STEP_SECONDS, PUSH.mostUnitsASecond);
}

function ballsOf(shape: BodyShape): Balls {
  const radius = shape.kind === 'box' ? 0 : Math.min(shape.radius, WIDEST_RADIUS_UNITS);
  const centres = centresOf(shape);
  return { centres, radius, reach: centres[0].length() + radius };
}

function centresOf(shape: BodyShape): Vector3[] {
  const signs = [-1, 1];
  if (shape.kind === 'sphere') return [new Vector3()];
  if (shape.kind === 'capsule') return signs.map((y) => new Vector3(0, (y * shape.length) / 2, 0));
  const half = new Vector3(...shape.halfExtents);
  return signs.flatMap((x) =>
    signs.flatMap((y) => signs.map((z) => new Vector3(x, y, z).multiply(half))),
  );
}
