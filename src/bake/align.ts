import { Matrix3 } from 'three';
import type { Rig } from '../core/rig';
import { createWorld, type World, worldMatrix } from '../core/world';
import type { Replay } from './writer';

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
