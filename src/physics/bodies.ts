import { rotateVec3 } from '../rig/math';
import { type AttachedBody, attachBodies } from './attached-bodies';
import { createBodyFloor } from './body-floor';
import { createBoneMover } from './bone-mover';
import type { Bullet } from './bullet';
import { BulletSpace } from './bullet-space';
import { type BulletBody, buildWorld, ORIGIN, readTransform, writeTransform } from './bullet-world';
import { STEP_SECONDS } from './character';
import type { MotionHistory } from './history';
import type { Inventory } from './inventory';
import { compose, extend, RIGID } from './rigid';
import { snapshotOf, snapshotOfArray } from './snapshot';
import type { Solver } from './solver';

const GRAVITY_UNITS = 98;
const FURTHEST_FROM_ORIGIN_UNITS = 200;
/** A body that is this much further from its anchor than its joints reach has blown up. */
const RUNAWAY_UNITS = 200;
/** A smaller change in one step, of a position or a quaternion, disturbs nothing. */
const STILL = 1e-4;

const [a, b, c] = [0, 1, 2].map(() => new Float64Array(RIGID));

/** MMD's rigid bodies, on Bullet. */
export function createBodySolver(inventory: Inventory, bullet: Bullet): Solver {
  const { ammo } = bullet;
  bullet.clear();
  const physics = buildWorld(ammo, inventory.bodies, inventory.joints);
  const space = new BulletSpace(inventory.rig.space.metresPerUnit);
  const attached = attachBodies(ammo, inventory, physics.bodies, space);
  const simulated = attached.filter(({ isSimulated }) => isSimulated);
  const boneMover = createBoneMover(inventory, attached, space);
  const restOnFloor = createBodyFloor(inventory.bodies, attached);
  const furthest = Float64Array.from(
    simulated,
    ({ tether }) => (tether?.reachUnits ?? Infinity) + RUNAWAY_UNITS,
  );
  let stillSeconds = 0;
  let gravity = 1;

  function recentre(history: MotionHistory): void {
    space.fromHistory(a, history.now, simulated[0].anchor);
    for (let k = 0; k < 3; k++) {
      if (Math.abs(a[4 + k]) < FURTHEST_FROM_ORIGIN_UNITS) continue;
      const shift = Math.round(a[4 + k]);
      space.origin[k] += shift;
      for (const { body } of simulated) ammo.HEAPF32[body.transform + ORIGIN + k] -= shift;
    }
  }

  /**
   * Bullet solves a step with kinematic bodies where it finds them. So one starts where its bone
   * was, with the speed that gets it to where its bone is; placed there at once, it would leave
   * hair a step ahead of the head.
   */
  function steer(
    { body, entry, anchor, offset }: AttachedBody,
    history: MotionHistory,
    heap: Float32Array,
  ): void {
    space.fromHistory(a, history.before, entry);
    space.fromHistory(b, history.now, entry);
    compose(a, 0, a, 0, offset, 0);
    compose(b, 0, b, 0, offset, 0);
    extend(c, 0, b, 0, a, 0);
    writeTransform(heap, body.transform, a);
    writeTransform(heap, body.lastTransform, c);
    if (entry !== anchor) return;
    for (let k = 0; k < RIGID; k++) if (Math.abs(a[k] - b[k]) > STILL) stillSeconds = 0;
  }

  function isSound({ now }: MotionHistory, heap: Float32Array): boolean {
    for (let i = 0; i < simulated.length; i++) {
      const { body, anchor } = simulated[i];
      if (i === 0 || anchor !== simulated[i - 1].anchor) space.fromHistory(a, now, anchor);
      let squared = 0;
      for (let k = 0; k < 3; k++) squared += (heap[body.transform + ORIGIN + k] - a[4 + k]) ** 2;
      if (!(Math.sqrt(squared) < furthest[i])) return false;
    }
    return true;
  }

  return {
    anchors: simulated.map(({ anchor }) => anchor),
    carry({ history }) {
      const heap = ammo.HEAPF32;
      // The origin goes along too, so that a long jump costs no precision.
      const from = space.origin.slice();
      space.origin.fill(0);
      space.fromHistory(c, history.now, simulated[0].anchor);
      for (const { body, anchor } of simulated) {
        readTransform(a, heap, body.transform);
        for (let k = 0; k < 3; k++) a[4 + k] += from[k];
        space.fromHistory(b, history.jumps, anchor);
        compose(a, 0, b, 0, a, 0);
        for (let k = 4; k < RIGID; k++) a[k] -= c[k];
        writeTransform(heap, body.transform, a);
        turnVector(heap, body.velocity, b);
        turnVector(heap, body.spin, b);
        body.handle.updateInertiaTensor();
        // Hair that is tipped over by a cut has to fall afresh.
        if (Math.hypot(b[0], b[2]) > STILL) stillSeconds = 0;
      }
      space.origin.set(c.subarray(4));
    },
    step(state) {
      const { history, held, extraDamping } = state;
      recentre(history);
      stillSeconds =
        extraDamping > 0 || state.gravity !== gravity ? 0 : stillSeconds + STEP_SECONDS;
      gravity = state.gravity;
      const before = ammo.HEAPF32;
      for (const each of attached) {
        const isHeld = !each.isSimulated || held[each.entry] === 1;
        if (isHeld !== each.isHeld) {
          each.body.hold(isHeld);
          each.isHeld = isHeld;
          stillSeconds = 0;
        }
        if (isHeld) steer(each, history, before);
        else if (extraDamping > 0) slow(before, each.body, 1 - extraDamping);
      }
      restOnFloor(before, space.heightOf(state.floor), GRAVITY_UNITS * gravity);
      physics.step(STEP_SECONDS, GRAVITY_UNITS * gravity);
      // A heap that has grown is a new array.
      const after = ammo.HEAPF32;
      boneMover.move(state, after, stillSeconds);
      return isSound(history, after);
    },
    snapshot() {
      const was = { stillSeconds, gravity, held: attached.map(({ isHeld }) => isHeld) };
      const parts = [physics.snapshot(), boneMover.snapshot(), snapshotOfArray(space.origin)];
      return snapshotOf(parts, () => {
        ({ stillSeconds, gravity } = was);
        for (const [i, each] of attached.entries()) each.isHeld = was.held[i];
      });
    },
  };
}

function turnVector(heap: Float32Array, at: number, turn: Float64Array): void {
  for (let k = 0; k < 3; k++) a[k] = heap[at + k];
  rotateVec3(a, 0, turn, 0, a, 0);
  for (let k = 0; k < 3; k++) heap[at + k] = a[k];
}

function slow(heap: Float32Array, { velocity, spin }: BulletBody, factor: number): void {
  for (let k = 0; k < 3; k++) {
    heap[velocity + k] *= factor;
    heap[spin + k] *= factor;
  }
}
