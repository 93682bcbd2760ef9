import { Matrix4, Quaternion, Vector3 } from 'three';
import { moveInWorld } from '../../rig/carry';
import type { Pose } from '../../rig/pose';
import { chainsTo, type Rig } from '../../rig/rig';
import {
  createWorld,
  parentEntry,
  updateWorld,
  type World,
  worldPosition,
  worldRotation,
} from '../../rig/world';

const STILL = new Matrix4();
const [step, point] = [new Vector3(), new Vector3()];
const [turn, spin, other] = [new Quaternion(), new Quaternion(), new Quaternion()];

/**
 * Moves some nodes of a pose in world space, with their descendants. None of the nodes may be
 * below another, and a move has no scale.
 */
export class NodeMover {
  private readonly chain: number[];
  private readonly lifted: World;
  private readonly world: World;

  constructor(
    private readonly rig: Rig,
    private readonly nodes: number[],
  ) {
    this.chain = chainsTo(rig, nodes);
    this.lifted = createWorld(rig);
    this.world = createWorld(rig);
  }

  move(pose: Pose, by: Matrix4): void {
    this.lift(pose);
    this.setDown(pose, by);
  }

  /** Notes where the nodes are, so that their ancestors can be changed before `setDown`. */
  lift(pose: Pose): void {
    updateWorld(this.lifted, this.rig, pose, this.chain);
  }

  /** Puts the nodes where they were lifted from, moved by `by`. */
  setDown(pose: Pose, by = STILL): void {
    const { rig, lifted, world } = this;
    updateWorld(world, rig, pose, this.chain);
    turn.setFromRotationMatrix(by);
    for (const node of this.nodes) {
      const parent = parentEntry(rig, node);
      worldPosition(lifted, node, step)
        .applyMatrix4(by)
        .sub(worldPosition(world, node, point));
      moveInWorld(pose.positions, 3 * node, world.matrices, 16 * parent, step.x, step.y, step.z);
      // The turn that is still to make, as the parent sees it.
      worldRotation(world, parent, spin)
        .invert()
        .multiply(turn)
        .multiply(worldRotation(lifted, node, other))
        .multiply(worldRotation(world, node, other).invert())
        .multiply(worldRotation(world, parent, other))
        .normalize()
        .multiply(other.fromArray(pose.rotations, 4 * node))
        .toArray(pose.rotations, 4 * node);
    }
  }
}

/** Gives nodes their rest position and rotation. */
export function putAtRest(pose: Pose, rig: Rig, nodes: readonly number[]): void {
  for (const node of nodes) {
    pose.positions.set(rig.nodes[node].position, 3 * node);
    pose.rotations.set(rig.nodes[node].rotation, 4 * node);
  }
}
