import { Matrix4, Quaternion, Vector3 } from 'three';
import { blankTrack, type Channel, type Clip, movesNode, type Track } from '../../rig/clip';
import { halfTurnOf } from '../../rig/reflection';
import { ancestors, type Rig } from '../../rig/rig';
import { parentEntry, worldMatrix, worldRotation } from '../../rig/world';
import { forEachWorld, isStepped, sampleTimes } from '../../solve/clip-frames';
import { lineage } from '../humanoid/tree';
import type { PairedRigs } from './match-names';

/** The clip's transform tracks on the nodes that `pairs` gives, with their values as they are. */
export function renumber(clip: Clip, pairs: number[]): Track[] {
  return clip.tracks
    .filter((track) => movesNode(track) && pairs[track.target] >= 0)
    .map((track) => ({ ...track, target: pairs[track.target] }));
}

const sizeOf = (matrix: Matrix4): number => matrix.getMaxScaleOnAxis();

/** The nodes above the body, such as Blender's `Armature`. Their motion is kept even with no match. */
export function outerNodes(source: Rig, pairs: number[]): Set<number> {
  const body =
    source.roles.hips ?? source.order.find((n) => source.bones.includes(n) && pairs[n] >= 0);
  return new Set(body === undefined ? [] : ancestors(source, body));
}

/**
 * Copies a clip to the same skeleton in another file, `size` times as large. The two may differ in
 * their units and in what lies above their top bones, whose motion is carried over in world space.
 */
export function copyByBone(paired: PairedRigs, size: number): Track[] {
  const { clip, source, target, pairs: named, from, to } = paired;
  const outer = outerNodes(source, named);
  /** 1 where either node is scaled to nothing, and so has no unit to compare. */
  const unitRatio = (a: number, b: number): number => {
    const ratio = (size * sizeOf(worldMatrix(from, a))) / sizeOf(worldMatrix(to, b));
    return ratio > 0 && ratio < Infinity ? ratio : 1;
  };
  /** Whether two nodes are in the same place and turned alike, whatever their units. */
  const coincide = (a: number, b: number): boolean => {
    const [here, there] = [worldMatrix(from, a), worldMatrix(to, b)];
    const gap = new Vector3().setFromMatrixPosition(here).multiplyScalar(size);
    return (
      gap.distanceTo(new Vector3().setFromMatrixPosition(there)) < 1e-4 &&
      worldRotation(from, a).angleTo(worldRotation(to, b)) < 1e-3
    );
  };
  const pairs = named.map((other, node) =>
    other >= 0 && outer.has(node) && !coincide(node, other) ? -1 : other,
  );
  const keyed = source.nodes.map((): Track[] => []);
  for (const track of clip.tracks.filter(movesNode)) keyed[track.target].push(track);

  return source.order.flatMap((node) => {
    if (pairs[node] < 0) return [];
    const [parent, targetParent] = [parentEntry(source, node), parentEntry(target, pairs[node])];
    const above = ancestors(source, node);
    const isTop = above.every((other) => pairs[other] < 0 || outer.has(other));
    const isCarried = above.some((other) => keyed[other].length > 0);
    const isPlain =
      !isTop || pairs[parent] === targetParent || (!isCarried && coincide(parent, targetParent));
    if (!isPlain) return rebase({ ...paired, pairs }, node, size);
    const ratio = unitRatio(parent, targetParent);
    const factors: Partial<Record<Channel, number>> = {
      position: ratio,
      scale: isTop ? ratio / unitRatio(node, pairs[node]) : 1,
    };
    return keyed[node].map((track) => {
      const factor = factors[track.channel] ?? 1;
      const isKept = Math.abs(factor - 1) < 1e-4;
      return {
        ...track,
        target: pairs[node],
        values: isKept ? track.values : track.values.map((v) => v * factor),
      };
    });
  });
}

/** Tracks that give a top bone the world transform of its source, under other parents. */
function rebase(paired: PairedRigs, node: number, size: number): Track[] {
  const { clip, source, target, pairs, from, to } = paired;
  const whole = lineage(source, node);
  // A parent that both have moves the bone on the target too, so it must not count twice.
  const shared = whole.findIndex((other, i) => i > 0 && pairs[other] >= 0);
  const movers = shared < 0 ? whole : whole.slice(0, shared);
  const tracks = clip.tracks.filter((track) => movesNode(track) && movers.includes(track.target));
  if (tracks.length === 0) return [];
  const times = sampleTimes(clip, tracks);
  const parent = parentEntry(target, pairs[node]);
  const toParent = worldMatrix(to, parent).invert().scale(new Vector3().setScalar(size));
  const unturn = worldRotation(to, parent).invert();
  const halfTurn = halfTurnOf(target.nodes[pairs[node]]);
  const restSize = new Vector3().setFromMatrixScale(worldMatrix(from, node));
  const restScale = new Vector3(...target.nodes[pairs[node]].scale).divide(restSize);
  const interpolation = isStepped(tracks) ? 'step' : 'linear';
  const create = (channel: Channel): Track =>
    blankTrack(channel, pairs[node], times, interpolation);
  const [rotation, position, scale] = [create('rotation'), create('position'), create('scale')];
  const [matrix, vector, turn] = [new Matrix4(), new Vector3(), new Quaternion()];
  forEachWorld(source, tracks, whole.toReversed(), times, (world, key) => {
    worldMatrix(world, node, matrix);
    worldRotation(world, node, turn)
      .premultiply(unturn)
      .multiply(halfTurn)
      .toArray(rotation.values, 4 * key);
    vector
      .setFromMatrixPosition(matrix)
      .applyMatrix4(toParent)
      .toArray(position.values, 3 * key);
    vector
      .setFromMatrixScale(matrix)
      .multiply(restScale)
      .toArray(scale.values, 3 * key);
  });
  const isCarried = tracks.some((track) => track.target !== node);
  return [rotation, position, scale].filter(
    ({ channel, values }) =>
      (tracks.some((track) => track.channel === channel) ||
        (isCarried && channel === 'position')) &&
      values.every(Number.isFinite),
  );
}
