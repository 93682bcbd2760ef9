import { Matrix3 } from 'three';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, type World, worldMatrix } from '../rig/world';

/** A segment as a writer holds it on the format's own skeleton, before it is encoded. */
export interface Replay {
  rig: Rig;
  poseAt(out: Pose, time: number): void;
  /**
   * The bones that the format represents, as pairs of a character node and a node of `rig`. They
   * are compared in world space, by position and by change of rotation and scale from rest. So the
   * two skeletons may differ in units and bone axes.
   */
  bones: [own: number, replayed: number][];
  /** The character pose that matches the rest of `rig`, such as a T-pose. Default: its own rest. */
  restPose?: Pose;
}

/** Returns a function that maps the replay's world transforms to the character's nodes and axes. */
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
