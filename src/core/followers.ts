import { Matrix4, Quaternion, Vector3 } from 'three';
import { blankTrack, type Clip, sampleClip, type Track } from './clip';
import { isStepped, sampleTimes } from './clip-frames';
import { checkLimit } from './limits';
import { createPose, type Pose } from './pose';
import { chainsTo, type Follower, type Rig } from './rig';
import { createWorld, parentEntry, updateWorld, worldMatrix, worldRotation } from './world';

/**
 * Moves skinned bones with a part of the body that they do not hang from. Clips and blends hold
 * such a bone as it would be with the body at rest, and it is carried along afterwards. That keeps
 * it in place under any mix of layers, masks and planting.
 */

/** Carries `followers` along in a blended pose, or with `undo` takes that out of a finished one. */
export function createFollowerMover(
  rig: Rig,
  followers: readonly Follower[],
): (pose: Pose, undo?: boolean) => void {
  const world = createWorld(rig);
  const links = followers.map(({ node, anchor }) => {
    const parent = parentEntry(rig, node);
    return {
      node,
      anchor,
      parent,
      offset: worldMatrix(world, anchor).invert().multiply(worldMatrix(world, parent)),
      offsetTurn: worldRotation(world, anchor).invert().multiply(worldRotation(world, parent)),
    };
  });
  const chain = chainsTo(
    rig,
    followers.flatMap(({ node, anchor }) => [rig.nodes[node].parent, anchor]),
  );
  const [move, matrix, position] = [new Matrix4(), new Matrix4(), new Vector3()];
  const [turn, rotation] = [new Quaternion(), new Quaternion()];
  return (pose, undo = false) => {
    updateWorld(world, rig, pose, chain);
    for (let i = 0; i < links.length; i++) {
      const { node, anchor, parent, offset, offsetTurn } = links[i];
      worldMatrix(world, parent, move).invert();
      move.multiply(worldMatrix(world, anchor, matrix)).multiply(offset);
      worldRotation(world, parent, turn).invert();
      turn.multiply(worldRotation(world, anchor, rotation)).multiply(offsetTurn);
      if (undo) {
        move.invert();
        turn.invert();
      }
      position.fromArray(pose.positions, 3 * node).applyMatrix4(move);
      // A bone scaled to nothing has no inverse.
      if (!Number.isFinite(position.lengthSq())) continue;
      position.toArray(pose.positions, 3 * node);
      rotation.fromArray(pose.rotations, 4 * node).premultiply(turn);
      rotation.normalize().toArray(pose.rotations, 4 * node);
    }
  };
}

/** The tracks of a clip made for this skeleton, without the motion that followers get from the body. */
export function withoutFollowing(clip: Clip, rig: Rig): Track[] {
  const places = ({ channel }: Track): boolean => channel === 'position' || channel === 'rotation';
  const placed = new Set(clip.tracks.filter(places).map(({ target }) => target));
  const keyed = rig.followers?.filter(({ node }) => placed.has(node)) ?? [];
  if (keyed.length === 0) return clip.tracks;

  const times = sampleTimes(clip, clip.tracks);
  checkLimit('unpackedBytes', 28 * keyed.length * times.length);
  const interpolation = isStepped(clip.tracks) ? 'step' : 'linear';
  const own = keyed.map(({ node }) => ({
    node,
    rotation: blankTrack('rotation', node, times, interpolation),
    position: blankTrack('position', node, times, interpolation),
  }));
  const move = createFollowerMover(rig, keyed);
  const pose = createPose(rig);
  const rest = pose.values.slice();
  for (const [key, time] of times.entries()) {
    pose.values.set(rest);
    sampleClip(pose, clip, time);
    move(pose, true);
    for (const { node, rotation, position } of own) {
      rotation.values.set(pose.rotations.subarray(4 * node, 4 * node + 4), 4 * key);
      position.values.set(pose.positions.subarray(3 * node, 3 * node + 3), 3 * key);
    }
  }
  const nodes = new Set(keyed.map(({ node }) => node));
  return [
    ...clip.tracks.filter((track) => !places(track) || !nodes.has(track.target)),
    ...own.flatMap(({ rotation, position }) => [rotation, position]),
  ];
}
