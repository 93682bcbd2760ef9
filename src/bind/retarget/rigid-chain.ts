import { keyedTargets, type Track, valuesAt } from '../../rig/clip';
import { chainsTo, type Rig } from '../../rig/rig';
import { multiplyKeys } from '../../rig/turn-keys';

/** Most joints of most captures only turn, so their rotations can be found without posing the skeleton. */

/** The nodes that nothing skews or reflects, and whose world rotation is just the product of keys. */
export function rigidNodes(rig: Rig, tracks: readonly Track[]): Set<number> {
  const rigid = new Set<number>();
  // An MMD model's bones also turn each other.
  if (rig.mmd) return rigid;
  const scaled = keyedTargets(tracks, 'scale');
  for (const node of rig.order) {
    const { parent, scale } = rig.nodes[node];
    const isEven = scale.every((size) => Math.abs(size - scale[0]) < 1e-6 * scale[0]);
    if (isEven && !scaled.has(node) && (parent < 0 || rigid.has(parent))) rigid.add(node);
  }
  return rigid;
}

/** The world rotation at each of `times` of `nodes`, which are rigid, and of those above them. */
export function worldTurns(
  rig: Rig,
  tracks: readonly Track[],
  nodes: readonly number[],
  times: Float64Array,
): Map<number, Float32Array> {
  const turns = new Map<number, Float32Array>();
  const space = Float32Array.from(rig.space.rotation);
  for (const node of chainsTo(rig, nodes)) {
    const { parent, rotation } = rig.nodes[node];
    const track = tracks.findLast(
      ({ channel, target }) => channel === 'rotation' && target === node,
    );
    const local = track
      ? valuesAt(track, track.times.length > 1 ? times : times.subarray(0, 1))
      : Float32Array.from(rotation);
    const keys = new Float32Array(4 * times.length);
    turns.set(node, multiplyKeys(keys, turns.get(parent) ?? space, local));
  }
  return turns;
}
