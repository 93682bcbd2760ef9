import { parentEntry, updateWorld } from '../rig/world';
import type { AttachedBody } from './attached-bodies';
import type { BulletSpace } from './bullet-space';
import { readTransform } from './bullet-world';
import { boneDrivers, type Inventory, withDescendants } from './inventory';
import { JitterFilter } from './jitter-filter';
import { compose, invert, RIGID } from './rigid';
import type { Snapshot } from './snapshot';
import type { SolverState } from './solver';
import { longestBoneUnits } from './tethers';

export interface BoneMover {
  /** Puts bones where their bodies are. `stillSeconds` is how long nothing has disturbed those. */
  move(state: SolverState, heap: Float32Array, stillSeconds: number): void;
  snapshot(): Snapshot;
}

interface Driver {
  /** Its place among the drivers. */
  index: number;
  attached: AttachedBody;
  setsPosition: boolean;
  longest: number;
}

export function createBoneMover(
  { rig, bodies }: Inventory,
  all: readonly AttachedBody[],
  space: BulletSpace,
): BoneMover {
  const driven = [...boneDrivers(bodies)];
  const drivers = new Map<number, Driver>();
  /** Each bone's place in its body's space. */
  const unoffsets = new Float64Array(RIGID * driven.length);
  for (const [index, [node, body]] of driven.entries()) {
    invert(unoffsets, RIGID * index, all[body].offset, 0);
    drivers.set(node, {
      index,
      attached: all[body],
      setsPosition: bodies[body].mode === 'drive',
      longest: longestBoneUnits(rig, node, all[body].tether),
    });
  }
  const filter = new JitterFilter(
    driven.map(([node, body]) => ({
      body: bodies[body],
      length: Math.max(1, Math.hypot(...rig.nodes[node].position)),
    })),
  );
  const bones = withDescendants(rig, drivers.keys()).map((node) => ({
    node,
    driver: drivers.get(node),
  }));
  const only = new Int32Array(1);
  const [local, above, shown] = [0, 1, 2].map(() => new Float64Array(RIGID));

  const move: BoneMover['move'] = ({ pose, world }, heap, stillSeconds) => {
    const { rotations, positions } = pose;
    for (const { node, driver } of bones) {
      if (driver && !driver.attached.isHeld) {
        readTransform(local, heap, driver.attached.body.transform);
        compose(local, 0, local, 0, unoffsets, RIGID * driver.index);
        space.fromWorld(above, world, parentEntry(rig, node));
        invert(above, 0, above, 0);
        compose(local, 0, above, 0, local, 0);

        for (let k = 0; k < 4; k++) shown[k] = rotations[4 * node + k];
        for (let k = 0; k < 3; k++) shown[4 + k] = positions[3 * node + k];
        const stretch = Math.sqrt(local[4] ** 2 + local[5] ** 2 + local[6] ** 2) / driver.longest;
        for (let k = 4; k < RIGID; k++) {
          if (!driver.setsPosition) local[k] = shown[k];
          else if (stretch > 1) local[k] /= stretch;
        }
        filter.follow(driver.index, shown, local, stillSeconds);
        for (let k = 0; k < 4; k++) rotations[4 * node + k] = shown[k];
        for (let k = 0; k < 3; k++) positions[3 * node + k] = shown[4 + k];
      }
      only[0] = node;
      updateWorld(world, rig, pose, only);
    }
  };
  return { move, snapshot: () => filter.snapshot() };
}
