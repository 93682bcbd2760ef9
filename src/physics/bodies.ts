import { rotateVec3 } from '../core/math';
import { createWorld, parentEntry, updateWorld, type World } from '../core/world';
import type { Bullet } from './bullet';
import {
  type BulletBody,
  buildWorld,
  ORIGIN,
  readTransform,
  rigidOf,
  writeTransform,
} from './bullet-world';
import { anchorOf, boneDrivers, type Inventory, withDescendants } from './inventory';
import { compose, extend, invert, RIGID } from './rigid';
import type { Scene, Solver } from './solver';
import { Steadier } from './steady';
import { STEP_SECONDS } from './subject';
import { findTethers, leashUnits } from './tethers';

const GRAVITY_UNITS = 98;
/** Bullet works in single precision, so its origin is kept within this of the character. */
const FURTHEST_FROM_ORIGIN_UNITS = 200;
/** A body that is this much further from its anchor than its joints reach has blown up. */
const RUNAWAY_UNITS = 200;
const STILL_UNITS = 1e-4;

interface Part extends BulletBody {
  /** Its bone's entry in the `World`. */
  entry: number;
  anchor: number;
  /** The length of the joints that tie it to a kinematic body, or Infinity. */
  reachUnits: number;
  isSimulated: boolean;
  isHeld: boolean;
  movesBone: boolean;
  /** Its place in its bone's space, and the inverse. */
  offset: Float64Array;
  unoffset: Float64Array;
}

/** MMD's rigid bodies. They run in MMD units, which their joints and margins are tuned for. */
export function createBodySolver(inventory: Inventory, bullet: Bullet): Solver {
  const { rig, bodies, joints } = inventory;
  const { ammo } = bullet;
  bullet.clear();
  const physics = buildWorld(ammo, bodies, joints);
  const unitsPerMetre = 1 / rig.space.metresPerUnit;
  /** Where Bullet's origin is, in units. */
  const origin = new Float64Array(3);
  const [a, b, c] = [0, 1, 2].map(() => new Float64Array(RIGID));

  function fromTrail(out: Float64Array, rigids: Float64Array, entry: number): void {
    for (let k = 0; k < 4; k++) out[k] = rigids[RIGID * entry + k];
    for (let k = 0; k < 3; k++) {
      out[4 + k] = rigids[RIGID * entry + 4 + k] * unitsPerMetre - origin[k];
    }
  }

  function fromWorld(out: Float64Array, { rotations, matrices }: World, entry: number): void {
    for (let k = 0; k < 4; k++) out[k] = rotations[4 * entry + k];
    for (let k = 0; k < 3; k++) {
      out[4 + k] = matrices[16 * entry + 12 + k] * unitsPerMetre - origin[k];
    }
  }

  const rest = createWorld(rig);
  const tethers = findTethers(bodies, joints);
  const parts = bodies.map((body, i): Part => {
    const entry = body.node < 0 ? rig.nodes.length : body.node;
    const [offset, unoffset] = [new Float64Array(RIGID), new Float64Array(RIGID)];
    fromWorld(a, rest, rig.nodes.length);
    compose(a, 0, a, 0, rigidOf(body), 0);
    writeTransform(ammo.HEAPF32, physics.bodies[i].transform, a);
    fromWorld(b, rest, entry);
    invert(b, 0, b, 0);
    compose(offset, 0, b, 0, a, 0);
    invert(unoffset, 0, offset, 0);
    const { holder = i, reachUnits = Infinity } = tethers[i] ?? {};
    return {
      ...physics.bodies[i],
      entry,
      anchor: anchorOf(inventory, bodies[holder].node),
      reachUnits,
      isSimulated: body.mode !== 'follow',
      isHeld: body.mode === 'follow',
      movesBone: body.mode === 'drive',
      offset,
      unoffset,
    };
  });
  const simulated = parts.filter(({ isSimulated }) => isSimulated);
  const drivers = boneDrivers(bodies);
  const bones = withDescendants(rig, drivers.keys()).map((node) => {
    const body = drivers.get(node) ?? -1;
    const length = Math.hypot(...rig.nodes[node].position);
    return {
      node,
      only: Int32Array.of(node),
      parent: parentEntry(rig, node),
      part: parts[body] as Part | undefined,
      leash: leashUnits(rig, node, tethers[body]),
      steadier: body < 0 ? undefined : new Steadier(bodies[body], Math.max(1, length)),
    };
  });
  /** For how long nothing has disturbed the bodies. */
  let stillSeconds = 0;
  let gravity = 1;

  function recentre({ trail }: Scene): void {
    const heap = ammo.HEAPF32;
    fromTrail(a, trail.now, simulated[0].anchor);
    for (let k = 0; k < 3; k++) {
      if (Math.abs(a[4 + k]) < FURTHEST_FROM_ORIGIN_UNITS) continue;
      const shift = Math.round(a[4 + k]);
      origin[k] += shift;
      for (const { transform } of simulated) heap[transform + ORIGIN + k] -= shift;
    }
  }

  /**
   * Bullet solves a step with kinematic bodies where it finds them. So one starts where its bone
   * was, with the speed that gets it to where its bone is; placed there at once, it would leave
   * hair a step ahead of the head.
   */
  function steer(part: Part, { trail }: Scene): void {
    const heap = ammo.HEAPF32;
    fromTrail(a, trail.before, part.entry);
    fromTrail(b, trail.now, part.entry);
    compose(a, 0, a, 0, part.offset, 0);
    compose(b, 0, b, 0, part.offset, 0);
    extend(c, 0, b, 0, a, 0);
    writeTransform(heap, part.transform, a);
    writeTransform(heap, part.lastTransform, c);
    if (part.entry !== part.anchor) return;
    for (let k = 0; k < RIGID; k++) if (Math.abs(a[k] - b[k]) > STILL_UNITS) stillSeconds = 0;
  }

  function moveBones({ pose, world }: Scene): void {
    const heap = ammo.HEAPF32;
    const { rotations, positions } = pose;
    for (const { node, only, parent, part, leash, steadier } of bones) {
      if (part && steadier && !part.isHeld) {
        readTransform(a, heap, part.transform);
        compose(a, 0, a, 0, part.unoffset, 0);
        fromWorld(b, world, parent);
        invert(b, 0, b, 0);
        compose(a, 0, b, 0, a, 0);
        for (let k = 0; k < 4; k++) b[k] = rotations[4 * node + k];
        for (let k = 0; k < 3; k++) b[4 + k] = positions[3 * node + k];
        const stretch = Math.sqrt(a[4] ** 2 + a[5] ** 2 + a[6] ** 2) / leash;
        for (let k = 4; k < RIGID; k++) {
          if (!part.movesBone) a[k] = b[k];
          else if (stretch > 1) a[k] /= stretch;
        }
        steadier.follow(b, a, stillSeconds);
        for (let k = 0; k < 4; k++) rotations[4 * node + k] = b[k];
        for (let k = 0; k < 3; k++) positions[3 * node + k] = b[4 + k];
      }
      updateWorld(world, rig, pose, only);
    }
  }

  function isSound({ transform, anchor, reachUnits }: Part, { trail }: Scene): boolean {
    const heap = ammo.HEAPF32;
    fromTrail(a, trail.now, anchor);
    let squared = 0;
    for (let k = 0; k < 3; k++) squared += (heap[transform + ORIGIN + k] - a[4 + k]) ** 2;
    return Math.sqrt(squared) < reachUnits + RUNAWAY_UNITS;
  }

  return {
    anchors: simulated.map(({ anchor }) => anchor),
    carry({ trail }) {
      const heap = ammo.HEAPF32;
      const shift = c;
      // The origin goes along too, so that a long jump costs no precision.
      const from = origin.slice();
      origin.fill(0);
      fromTrail(shift, trail.now, simulated[0].anchor);
      for (const { handle, anchor, transform, velocity, spin } of simulated) {
        readTransform(a, heap, transform);
        for (let k = 0; k < 3; k++) a[4 + k] += from[k];
        fromTrail(b, trail.jumps, anchor);
        // Hair that is tipped over by a cut has to fall afresh.
        if (Math.hypot(b[0], b[2]) > STILL_UNITS) stillSeconds = 0;
        compose(a, 0, b, 0, a, 0);
        for (let k = 4; k < RIGID; k++) a[k] -= shift[k];
        writeTransform(heap, transform, a);
        rotateVec3(heap, velocity, b, 0, heap, velocity);
        rotateVec3(heap, spin, b, 0, heap, spin);
        handle.updateInertiaTensor();
      }
      origin.set(shift.subarray(4));
    },
    step(scene) {
      recentre(scene);
      stillSeconds = scene.calm > 0 || scene.gravity !== gravity ? 0 : stillSeconds + STEP_SECONDS;
      gravity = scene.gravity;
      for (const part of parts) {
        const isHeld = !part.isSimulated || scene.held[part.entry] === 1;
        if (isHeld !== part.isHeld) {
          part.hold(isHeld);
          part.isHeld = isHeld;
          stillSeconds = 0;
        }
        if (isHeld) steer(part, scene);
        else if (scene.calm > 0) slow(ammo.HEAPF32, part, 1 - scene.calm);
      }
      physics.step(STEP_SECONDS, GRAVITY_UNITS * gravity);
      moveBones(scene);
      return simulated.every((part) => isSound(part, scene));
    },
  };
}

function slow(heap: Float32Array, { velocity, spin }: Part, factor: number): void {
  for (let k = 0; k < 3; k++) {
    heap[velocity + k] *= factor;
    heap[spin + k] *= factor;
  }
}
