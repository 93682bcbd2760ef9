import { type Matrix4, Quaternion, Vector3 } from 'three';
import type { Track } from './clip';
import { multiplyQuat } from './math';
import { createRig, type Follower, type Rig } from './rig';
import { createWorld, parentEntry, worldMatrix, worldRotation } from './world';

export interface FollowerLink extends Follower {
  parent: number;
  /** Take its parent's space to its anchor's, at rest. */
  offset: Matrix4;
  offsetTurn: Quaternion;
}

export function followerLinks(rig: Rig): FollowerLink[] {
  const rest = createWorld(rig);
  return (rig.followers ?? []).map(({ node, anchor }) => {
    const parent = parentEntry(rig, node);
    const offset = worldMatrix(rest, anchor).invert().multiply(worldMatrix(rest, parent));
    const offsetTurn = worldRotation(rest, anchor).invert().multiply(worldRotation(rest, parent));
    return { node, anchor, parent, offset, offsetTurn };
  });
}

/** The skeleton as it moves: with each follower hanging from its anchor. Node numbers stay. */
export function withFollowersAttached(rig: Rig): Rig {
  if (!rig.followers) return rig;
  const { nodes: own, order: _, ...parts } = rig;
  const nodes = [...own];
  for (const { node, anchor, offset, offsetTurn } of followerLinks(rig)) {
    const size = Math.cbrt(offset.determinant());
    const { position: at, rotation: turned, scale } = own[node];
    nodes[node] = {
      ...own[node],
      parent: anchor,
      position: new Vector3(...at).applyMatrix4(offset).toArray(),
      rotation: offsetTurn.multiply(new Quaternion(...turned)).toArray(),
      scale: new Vector3(...scale).multiplyScalar(size).toArray(),
    };
  }
  return createRig(nodes, { ...parts, followers: undefined });
}

/** Turns rotation tracks that were made for `withFollowersAttached(rig)` into tracks for `rig`. */
export function detachFollowers(tracks: Track[], rig: Rig): void {
  if (!rig.followers) return;
  for (const { node, offsetTurn } of followerLinks(rig)) {
    const { values = [] } = tracks.find((t) => t.target === node && t.channel === 'rotation') ?? {};
    const undo = Float64Array.from(offsetTurn.invert());
    for (let o = 0; o < values.length; o += 4) multiplyQuat(values, o, undo, 0, values, o);
  }
}
