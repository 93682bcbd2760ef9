import { Matrix3 } from 'three';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, type World, worldMatrix } from '../rig/world';

/** A take as a writer has it on a skeleton of the format's own, before any byte is written. */
export interface Replay {
  rig: Rig;
  poseAt(out: Pose, time: number): void;
  /**
   * The bones that the format represents, as a node of the character and a node of `rig`. They are
   * compared in world space: where the joint is, and how it has turned and stretched since rest.
   * So the two skeletons may differ in units and in the axes of their bones.
   */
  bones: [own: number, replayed: number][];
  /** The character's pose that the rest pose of `rig` stands for, if not its own rest: a T-pose. */
  restPose?: Pose;
}

/** Returns a function that restates a world of the replay's rig in the character's nodes and axes. */
export function createAligner(rig: Rig, replay: Replay): (actual: World) => World {
  const [ours, theirs] = [createWorld(rig, replay.restPose), createWorld(replay.rig)];
  const axesOf = (world: World, node: number): Matrix3 =>
    new Matrix3().setFromMatrix4(worldMatrix(world, node));
  const changes = replay.bones.map(([own, other]) => {
    const axes = axesOf(theirs, other);
    return axes.determinant() === 0 ? new Matrix3() : axes.invert().multiply(axesOf(ours, own));
  });
  const aligned = createWorld(rig);
  const out = aligned.matrices;
  return ({ matrices: m }) => {
    for (let i = 0; i < changes.length; i++) {
      const c = changes[i].elements;
      const o = 16 * replay.bones[i][0];
      const p = 16 * replay.bones[i][1];
      for (let row = 0; row < 3; row++) {
        for (let axis = 0; axis < 3; axis++) {
          out[o + 4 * axis + row] =
            m[p + row] * c[3 * axis] +
            m[p + 4 + row] * c[3 * axis + 1] +
            m[p + 8 + row] * c[3 * axis + 2];
        }
        out[o + 12 + row] = m[p + 12 + row];
      }
    }
    return aligned;
  };
}
