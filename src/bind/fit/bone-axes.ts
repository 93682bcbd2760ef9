import { Quaternion, Vector3 } from 'three';
import { movesNode, type Track } from '../../rig/clip';
import { multiplyQuat, rotateVec3 } from '../../rig/math';
import { createWorld, worldRotation } from '../../rig/world';
import type { PairedRigs } from './match-names';

/**
 * The same skeleton and motion, with each bone's axes turned to lie at rest as its partner's do on
 * the target. No joint moves. Undefined where a scale is uneven, since that is tied to the old axes.
 */
export function withTargetAxes(paired: PairedRigs): PairedRigs | undefined {
  const { clip, source, pairs, from, to } = paired;
  const scales = clip.tracks.filter(({ channel }) => channel === 'scale').map((t) => t.values);
  if (![...scales, ...source.nodes.map(({ scale }) => scale)].every(isEven)) return undefined;
  const turns = pairs.map((other, node) =>
    other < 0
      ? new Quaternion()
      : worldRotation(from, node).invert().multiply(worldRotation(to, other)),
  );
  const unturnOf = (node: number): Quaternion =>
    turns[source.nodes[node].parent]?.clone().invert() ?? new Quaternion();
  const nodes = source.nodes.map((node, i) => ({
    ...node,
    position: new Vector3(...node.position).applyQuaternion(unturnOf(i)).toArray(),
    rotation: unturnOf(i)
      .multiply(new Quaternion(...node.rotation))
      .multiply(turns[i])
      .toArray(),
  }));
  const tracks = clip.tracks.map((track) =>
    movesNode(track) ? turnTrack(track, unturnOf(track.target), turns[track.target]) : track,
  );
  const turned = { ...source, nodes, stance: undefined };
  return { ...paired, clip: { ...clip, tracks }, source: turned, from: createWorld(turned) };
}

function isEven(scales: ArrayLike<number>): boolean {
  for (let i = 0; i < scales.length; i++) {
    const first = scales[i - (i % 3)];
    if (Math.abs(scales[i] - first) > 1e-3 * Math.abs(first)) return false;
  }
  return true;
}

/** Both changes are linear, so they hold for the tangents of cubic keys too. */
function turnTrack(track: Track, unturn: Quaternion, turn: Quaternion): Track {
  if (track.channel === 'scale') return track;
  if (track.channel === 'rotation')
    return { ...track, values: inOtherAxes(unturn, track.values, turn) };
  const before = Float64Array.from(unturn);
  const values = new Float32Array(track.values.length);
  for (let o = 0; o < values.length; o += 3) rotateVec3(values, o, before, 0, track.values, o);
  return { ...track, values };
}

/** `left` · q · `right` for each rotation q of `keys`. */
export function inOtherAxes(left: Quaternion, keys: Float32Array, right: Quaternion): Float32Array {
  const [before, after] = [Float64Array.from(left), Float64Array.from(right)];
  const values = new Float32Array(keys.length);
  for (let o = 0; o < values.length; o += 4) {
    multiplyQuat(values, o, before, 0, keys, o);
    multiplyQuat(values, o, values, o, after, 0);
  }
  return values;
}
