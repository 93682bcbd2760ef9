import { Matrix4, Quaternion, Vector3 } from 'three';
import { checkLimit } from '../base/limits';
import { blankTrack, type Clip, sampleClip, type Track } from '../rig/clip';
import { type FollowerLink, followerLinks } from '../rig/followers';
import { createPose, type Pose } from '../rig/pose';
import { ancestors, chainsTo, type Follower, type Rig } from '../rig/rig';
import { createWorld, updateWorld, type World, worldMatrix, worldRotation } from '../rig/world';
import { isStepped, sampleTimes } from './clip-frames';

/**
 * Moves bones with a part of the body that they do not hang from. Clips and blends hold such a bone
 * as it would be with the body at rest, and it is carried along afterwards. That keeps it in place
 * under any mix of layers, masks and planting.
 */

/** The nodes that place the followers. */
function chainOf(rig: Rig): number[] {
  const ends = rig.followers?.flatMap(({ node, anchor }) => [rig.nodes[node].parent, anchor]);
  return chainsTo(rig, ends ?? []);
}

const [move, matrix, position] = [new Matrix4(), new Matrix4(), new Vector3()];
const [turn, rotation] = [new Quaternion(), new Quaternion()];

/** Carries a follower along in `pose`, or with `undo` takes that out. `world` is the finished one. */
function carry(pose: Pose, world: World, link: FollowerLink, undo: boolean): void {
  const { node, anchor, parent, offset, offsetTurn } = link;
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
  if (!Number.isFinite(position.lengthSq())) return;
  position.toArray(pose.positions, 3 * node);
  rotation.fromArray(pose.rotations, 4 * node).premultiply(turn);
  rotation.normalize().toArray(pose.rotations, 4 * node);
}

/** Returns the step that carries `followers` along in a blended pose, and gives the world of their anchors. */
export function createFollowerMover(
  rig: Rig,
  followers: readonly Follower[],
): (pose: Pose) => World {
  const world = createWorld(rig);
  const chain = chainOf(rig);
  const links = followerLinks({ ...rig, followers: [...followers] });
  const leads = links.map(({ node }) => chain.includes(node));
  return (pose) => {
    updateWorld(world, rig, pose, chain);
    for (let i = 0; i < links.length; i++) {
      carry(pose, world, links[i], false);
      if (leads[i]) updateWorld(world, rig, pose, chain);
    }
    return world;
  };
}

/** The tracks of a clip made for this skeleton, without the motion that followers get from the body. */
export function withoutFollowing(clip: Clip, rig: Rig): Track[] {
  if (!rig.followers) return clip.tracks;
  const places = ({ channel }: Track): boolean => channel === 'position' || channel === 'rotation';
  const placed = new Set(clip.tracks.filter(places).map(({ target }) => target));
  /** The clip places a follower by its own keys, or by those of a bone between it and its anchor. */
  const isPlaced = ({ node, anchor }: Follower): boolean => {
    const above = ancestors(rig, node);
    const between = above.slice(0, Math.max(0, above.indexOf(anchor)));
    return [node, ...between].some((each) => placed.has(each));
  };
  const links = followerLinks(rig);
  const own = links.filter(isPlaced);
  if (own.length === 0) return clip.tracks;

  const nodes = new Set(own.map(({ node }) => node));
  const needed = new Set([...chainOf(rig), ...nodes]);
  const moving = { ...clip, tracks: clip.tracks.filter(({ target }) => needed.has(target)) };
  const times = sampleTimes(clip, moving.tracks);
  checkLimit('unpackedBytes', 28 * own.length * times.length);
  const interpolation = isStepped(moving.tracks) ? 'step' : 'linear';
  const rotations = own.map(({ node }) => blankTrack('rotation', node, times, interpolation));
  const positions = own.map(({ node }) => blankTrack('position', node, times, interpolation));
  const finish = createFollowerMover(
    rig,
    links.filter(({ node }) => !nodes.has(node)),
  );
  const pose = createPose(rig);
  const rest = pose.values.slice();
  for (const [key, time] of times.entries()) {
    pose.values.set(rest);
    sampleClip(pose, moving, time);
    const world = finish(pose);
    for (const [i, link] of own.entries()) {
      const { node } = link;
      carry(pose, world, link, true);
      rotations[i].values.set(pose.rotations.subarray(4 * node, 4 * node + 4), 4 * key);
      positions[i].values.set(pose.positions.subarray(3 * node, 3 * node + 3), 3 * key);
    }
  }
  const kept = clip.tracks.filter((track) => !places(track) || !nodes.has(track.target));
  return [...kept, ...rotations, ...positions];
}
