import { Quaternion, Vector3 } from 'three';
import { createWorld, parentEntry, updateWorld, worldPosition, worldRotation } from '../rig/world';
import { captureBone, type PhysicsFrame } from './frame';
import { boneDrivers, type Inventory, withDescendants } from './inventory';
import type { SolverState } from './solver';
import { findTethers } from './tethers';

/** The sine of the steepest climb of a bone that starts under the floor. Steeper ones would zigzag. */
const STEEPEST = 0.5;

const [head, arm, aim, child] = [0, 1, 2, 3].map(() => new Vector3());
const [turn, rotation] = [new Quaternion(), new Quaternion()];

/**
 * Returns the function that writes to a frame the turns that bring MMD bones out of the floor.
 *
 * Bodies are fatter than the mesh, so under a character who is lying down there is no room for the
 * hair's, and they are pressed into the floor. They are left there, since they would thrash if they
 * were forced out. Only the bones that are shown are lifted, and the simulation never learns of it.
 */
export function createFloorLift({
  rig,
  bodies,
  joints,
  bones,
}: Inventory): (frame: PhysicsFrame, state: SolverState) => void {
  const rest = createWorld(rig);
  const tethers = findTethers(bodies, joints);
  const childrenOf = new Map<number, number[]>();
  for (const [node, body] of boneDrivers(bodies)) {
    const children = rig.order.filter((each) => rig.nodes[each].parent === node);
    // What nothing holds, or hangs under the floor at rest, passes through.
    const isAbove = [node, ...children].every((each) => worldPosition(rest, each).y >= 0);
    if (tethers[body] && isAbove && children.length > 0) childrenOf.set(node, children);
  }
  const tails = Int32Array.from([...childrenOf.values()].flat());
  const nodes = withDescendants(rig, childrenOf.keys());
  const slots = new Map(Array.from(bones.nodes, (node, slot) => [node, slot]));
  const lifted = createWorld(rig);
  const only = new Int32Array(1);

  return (frame, { pose, world, held, floor }) => {
    if (tails.every((node) => world.matrices[16 * node + 13] >= floor)) return;
    lifted.matrices.set(world.matrices);
    lifted.rotations.set(world.rotations);
    for (const node of nodes) {
      only[0] = node;
      updateWorld(lifted, rig, pose, only);
      const [children, slot] = [childrenOf.get(node), slots.get(node)];
      if (!children || slot === undefined || held[node]) continue;
      // It keeps pointing at where its tail was, so that lifting one bone does not lever up the rest.
      aim.setScalar(0);
      let lowest = Infinity;
      for (const each of children) {
        aim.addScaledVector(worldPosition(world, each, child), 1 / children.length);
        lowest = Math.min(lowest, child.y);
      }
      const clear = floor + aim.y - lowest;
      const length = arm.subVectors(aim, worldPosition(world, node, head)).length();
      aim.sub(worldPosition(lifted, node, head)).setLength(length);
      const rise = Math.min(clear - head.y, STEEPEST * length);
      if (aim.y < rise) {
        // A bone that hangs dead straight falls backwards.
        if (aim.setY(0).lengthSq() === 0) aim.z = -1;
        aim.setLength(Math.sqrt(length ** 2 - rise ** 2)).setY(rise);
      }
      turn.setFromUnitVectors(arm.normalize(), aim.normalize());
      turn.multiply(worldRotation(world, node, rotation));
      turn.premultiply(worldRotation(lifted, parentEntry(rig, node), rotation).invert());
      turn.normalize().toArray(pose.rotations, 4 * node);
      updateWorld(lifted, rig, pose, only);
      captureBone(frame, slot, pose, node);
    }
  };
}
