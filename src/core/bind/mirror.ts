import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Clip, Track } from '../clip';
import { oppositeMorphs } from '../face/mirror';
import type { Rig } from '../rig';
import { createWorld, parentEntry, type World, worldMatrix, worldRotation } from '../world';
import { oppositeNodes } from './opposites';

/**
 * Swaps left and right, reflecting the motion in the plane x = 0. Each bone takes its opposite's
 * change from rest, so bone rolls and axes need not be symmetrical. Doing it twice changes nothing.
 */
export function mirrorClip(rig: Rig, clip: Clip): Clip {
  const opposite = oppositeNodes(rig);
  const morphs = oppositeMorphs(rig);
  const rest = createWorld(rig);
  const tracks = clip.tracks.map((track): Track => {
    const { channel, target } = track;
    if (channel === 'morph') return { ...track, target: morphs[target] };
    if (channel === 'gaze')
      return { ...track, values: track.values.map((value, i) => (i % 2 ? value : -value)) };
    if (channel === 'scale') return { ...track, target: opposite[target] };
    const mirror = channel === 'rotation' ? mirrorRotations : mirrorPositions;
    return {
      ...track,
      target: opposite[target],
      values: mirror(rig, rest, track, opposite[target]),
    };
  });
  const switches = clip.switches?.map((each) => ({ ...each, node: opposite[each.node] }));
  return { ...clip, tracks, switches };
}

/** Every step is linear in the quaternion, so a curve's tangents mirror as its values do. */
function mirrorRotations(
  rig: Rig,
  rest: World,
  { target, values }: Track,
  to: number,
): Float32Array {
  const parent = worldRotation(rest, parentEntry(rig, target));
  const unrest = worldRotation(rest, target).invert();
  const intoParent = worldRotation(rest, parentEntry(rig, to)).invert();
  const rested = worldRotation(rest, to);
  const out = new Float32Array(values.length);
  const q = new Quaternion();
  for (let o = 0; o < values.length; o += 4) {
    q.fromArray(values, o).premultiply(parent).multiply(unrest);
    q.set(q.x, -q.y, -q.z, q.w).premultiply(intoParent).multiply(rested).toArray(out, o);
  }
  return out;
}

function mirrorPositions(rig: Rig, rest: World, track: Track, to: number): Float32Array {
  const { target, values, interpolation } = track;
  const reflect = worldMatrix(rest, parentEntry(rig, to))
    .invert()
    .multiply(new Matrix4().makeScale(-1, 1, 1))
    .multiply(worldMatrix(rest, parentEntry(rig, target)))
    .setPosition(0, 0, 0);
  const from = new Vector3(...rig.nodes[target].position);
  const onto = new Vector3(...rig.nodes[to].position);
  const out = new Float32Array(values.length);
  const v = new Vector3();
  for (let o = 0; o < values.length; o += 3) {
    v.fromArray(values, o);
    const isTangent = interpolation === 'cubic' && (o / 3) % 3 !== 1;
    (isTangent ? v.applyMatrix4(reflect) : v.sub(from).applyMatrix4(reflect).add(onto)).toArray(
      out,
      o,
    );
  }
  return out;
}
