import { Matrix4, Quaternion, Vector3 } from 'three';
import { blankTrack, leavesRest, movesNode, type Track, WIDTH } from '../rig/clip';
import { alignHemispheres } from '../rig/math';
import { createPose } from '../rig/pose';
import { ancestors, chainsTo, type Rig } from '../rig/rig';
import { toTransform } from '../rig/transform';
import { createWorld, parentEntry, type World, worldMatrix, worldRotation } from '../rig/world';
import { forEachWorld } from './clip-frames';

/** Moving keys between two descriptions of one skeleton, which differ in units, axes and parents. */

/** Two rigs whose paired nodes rest in the same places. */
export interface Reframing {
  from: Rig;
  to: Rig;
  /** The node of `to` for each node of `from`, or -1. */
  pairs: readonly number[];
}

/** A node's new axes and unit, as its old ones see them. */
export interface FrameChange {
  turn: Quaternion;
  size: number;
}

const CHANNELS = ['position', 'rotation', 'scale'] as const;
type NodeChannel = (typeof CHANNELS)[number];

/** A node's scale in the world, averaged over its axes. */
export function worldSize(world: World, node: number): number {
  return Math.cbrt(Math.abs(worldMatrix(world, node).determinant()));
}

/** The change of each entry of a `World` of `from`. A node with no pair takes its parent's. */
export function frameChanges({ from, to, pairs }: Reframing): FrameChange[] {
  const [before, after] = [createWorld(from), createWorld(to)];
  const between = (a: number, b: number, sizeIfFlat: number): FrameChange => ({
    turn: worldRotation(before, a).invert().multiply(worldRotation(after, b)).normalize(),
    size: worldSize(before, a) > 0 ? worldSize(after, b) / worldSize(before, a) : sizeIfFlat,
  });
  const changes: FrameChange[] = [];
  changes[from.nodes.length] = between(from.nodes.length, to.nodes.length, 1);
  for (const node of from.order) {
    const above = changes[parentEntry(from, node)];
    changes[node] = pairs[node] < 0 ? above : between(node, pairs[node], above.size);
  }
  return changes;
}

function keepsAxes({ turn: { x, y, z } }: FrameChange): boolean {
  return Math.hypot(x, y, z) < 1e-12;
}

/** Takes a point from a node's new space to its old one. */
export function changeMatrix({ turn, size }: FrameChange): Matrix4 {
  return new Matrix4().compose(new Vector3(), turn, new Vector3().setScalar(size));
}

/** Converts local values of one channel in place, given the changes of a node and of its parent. */
export function reframeValues(
  values: Float32Array | number[],
  channel: NodeChannel,
  own: FrameChange,
  above: FrameChange,
): void {
  const unturn = above.turn.clone().invert();
  // A scale goes to whichever new axis lies along its old one.
  const shares = new Matrix4().makeRotationFromQuaternion(own.turn).transpose();
  shares.fromArray(shares.elements.map((cosine) => cosine ** 2));
  const [vector, rotation] = [new Vector3(), new Quaternion()];
  for (let o = 0; o < values.length; o += WIDTH[channel]) {
    if (channel === 'rotation') {
      rotation.fromArray(values, o).premultiply(unturn).multiply(own.turn).toArray(values, o);
      continue;
    }
    vector.fromArray(values, o).divideScalar(above.size);
    if (channel === 'position') vector.applyQuaternion(unturn);
    else vector.applyMatrix4(shares).multiplyScalar(own.size);
    vector.toArray(values, o);
  }
}

/**
 * The linear tracks that move the nodes of `to` as `tracks` move those of `from`. A node keeps its
 * keys' times, unless it has another parent now. Then it is keyed at `times`.
 */
export function reframeTracks(reframing: Reframing, tracks: Track[], times: Float64Array): Track[] {
  const { from, to, pairs } = reframing;
  const changes = frameChanges(reframing);
  const moving = tracks.filter(movesNode);
  const keepsParent = (node: number): boolean => {
    const [old, { parent }] = [from.nodes[node].parent, to.nodes[pairs[node]]];
    return old < 0 ? parent < 0 : parent >= 0 && pairs[old] === parent;
  };
  const paired = from.order.filter((node) => pairs[node] >= 0);
  const kept = new Set(paired.filter(keepsParent));
  const converted = moving
    .filter(({ target }) => kept.has(target))
    .map((track): Track => {
      const { channel, target } = track;
      const above = changes[parentEntry(from, target)];
      // Most bones keep their axes, and so their rotations, which a long take has no room to copy.
      const isSame = channel === 'rotation' && keepsAxes(changes[target]) && keepsAxes(above);
      const values = isSame ? track.values : track.values.slice();
      if (!isSame) reframeValues(values, channel as NodeChannel, changes[target], above);
      return { ...track, target: pairs[target], values };
    });
  const moved = paired.filter((node) => !kept.has(node));
  return [
    ...converted,
    ...moved.flatMap((node) => reparent(reframing, changes, node, moving, times)),
  ];
}

/** Tracks that put a node where it was in the world, under its new parent. */
function reparent(
  { from, to, pairs }: Reframing,
  changes: FrameChange[],
  node: number,
  tracks: Track[],
  times: Float64Array,
): Track[] {
  const target = pairs[node];
  // The new parent hangs rigidly from the nearest node above it that both rigs have.
  const anchor = ancestors(to, target)
    .map((above) => pairs.indexOf(above))
    .find((above) => above >= 0);
  const chain = chainsTo(from, anchor === undefined ? [node] : [node, anchor]);
  const movers = tracks.filter((track) => chain.includes(track.target));
  if (movers.length === 0) return [];
  const anchorEntry = anchor ?? from.nodes.length;
  const parent = worldMatrix(createWorld(from), anchorEntry)
    .invert()
    .multiply(worldMatrix(createWorld(to), parentEntry(to, target)));
  const change = changeMatrix(changes[node]);

  const made = CHANNELS.map((channel) => blankTrack(channel, target, times, 'linear'));
  const [local, matrix] = [new Matrix4(), new Matrix4()];
  forEachWorld(from, movers, chain, times, (world, key) => {
    worldMatrix(world, anchorEntry, local).multiply(parent).invert();
    local.multiply(worldMatrix(world, node, matrix)).multiply(change);
    const transform = toTransform(local, to.nodes[target].scale);
    for (const [c, channel] of CHANNELS.entries())
      made[c].values.set(transform[channel], WIDTH[channel] * key);
  });
  alignHemispheres(made[1].values);
  const rest = createPose(to);
  return made.filter(
    (track) => movers.some(({ channel }) => channel === track.channel) || leavesRest(track, rest),
  );
}
