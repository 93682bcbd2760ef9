import { createWorld } from '../rig/world';
import type { Ammo } from './bullet';
import type { BulletSpace } from './bullet-space';
import { type BulletBody, rigidOf, writeTransform } from './bullet-world';
import { anchorOf, type Inventory } from './inventory';
import { compose, invert, RIGID } from './rigid';
import { findTethers, type Tether } from './tethers';

/** A body in Bullet, and its ties to the skeleton. */
export interface AttachedBody {
  body: BulletBody;
  /** Its bone's entry in the `World`, and the entry that it is carried along with. */
  entry: number;
  anchor: number;
  tether: Tether | undefined;
  isSimulated: boolean;
  /** Whether it follows its bone just now: always, or while its physics is switched off. */
  isHeld: boolean;
  /** Its place in its bone's space. */
  offset: Float64Array;
}

/** Ties each of `built` to its bone, and moves it from the model's space into `space`. */
export function attachBodies(
  ammo: Ammo,
  inventory: Inventory,
  built: readonly BulletBody[],
  space: BulletSpace,
): AttachedBody[] {
  const { rig, bodies, joints } = inventory;
  const top = rig.nodes.length;
  const rest = createWorld(rig);
  const tethers = findTethers(bodies, joints);
  return bodies.map((body, i) => {
    const entry = body.node < 0 ? top : body.node;
    const [place, offset] = [0, 1].map(() => new Float64Array(RIGID));
    space.fromWorld(place, rest, top);
    compose(place, 0, place, 0, rigidOf(body), 0);
    writeTransform(ammo.HEAPF32, built[i].transform, place);
    space.fromWorld(offset, rest, entry);
    invert(offset, 0, offset, 0);
    compose(offset, 0, offset, 0, place, 0);
    return {
      body: built[i],
      entry,
      anchor: anchorOf(inventory, bodies[tethers[i]?.holder ?? i].node),
      tether: tethers[i],
      isSimulated: body.mode !== 'follow',
      isHeld: body.mode === 'follow',
      offset,
    };
  });
}
