import { Matrix3, Quaternion, Vector3 } from 'three';
import { z } from 'zod';
import type { Clip, Track } from '../../rig/clip';
import type { Rig } from '../../rig/rig';
import {
  createWorld,
  parentEntry,
  unscaledRotation,
  type World,
  worldMatrix,
  worldRotation,
} from '../../rig/world';
import { oppositeMorphs } from '../face/opposites';
import { oppositeNodes } from '../humanoid/opposites';
import type { ClipModifier } from './modifier';

export const mirror = {
  stage: 'fitted',
  schema: z.boolean().default(false),
  apply: (clip, _, { rig }) => mirrorClip(rig, clip),
} satisfies ClipModifier<'fitted', boolean>;

const REFLECTION = new Matrix3(-1, 0, 0, 0, 1, 0, 0, 0, 1);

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
    const to = opposite[target];
    if (channel === 'scale') return { ...track, target: to, values: mirrorScales(rig, track, to) };
    const reflect = channel === 'rotation' ? mirrorRotations : mirrorPositions;
    return { ...track, target: to, values: reflect(rig, rest, track, to) };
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
  const unrest = unscaledRotation(rig, rest, target).invert();
  const intoParent = worldRotation(rest, parentEntry(rig, to)).invert();
  const rested = unscaledRotation(rig, rest, to);
  const out = new Float32Array(values.length);
  const q = new Quaternion();
  for (let o = 0; o < values.length; o += 4) {
    q.fromArray(values, o).premultiply(parent).multiply(unrest);
    q.set(q.x, -q.y, -q.z, q.w).premultiply(intoParent).multiply(rested).toArray(out, o);
  }
  return out;
}

/** Opposite bones may rest at different scales, as where one limb is the other scaled by -1. */
function mirrorScales({ nodes }: Rig, { target, values }: Track, to: number): Float32Array {
  const ratios = nodes[target].scale.map((own, k) => (own && nodes[to].scale[k] / own) || 1);
  return values.map((value, i) => value * ratios[i % 3]);
}

/** A parent scaled to nothing has no inverse, and its child stays at rest. */
function mirrorPositions(rig: Rig, rest: World, track: Track, to: number): Float32Array {
  const { target, values, interpolation } = track;
  const parentOf = (node: number): Matrix3 =>
    new Matrix3().setFromMatrix4(worldMatrix(rest, parentEntry(rig, node)));
  const reflect = parentOf(to).invert().multiply(REFLECTION).multiply(parentOf(target));
  const from = new Vector3(...rig.nodes[target].position);
  const onto = new Vector3(...rig.nodes[to].position);
  const out = new Float32Array(values.length);
  const v = new Vector3();
  for (let o = 0; o < values.length; o += 3) {
    v.fromArray(values, o);
    const isTangent = interpolation === 'cubic' && (o / 3) % 3 !== 1;
    if (isTangent) v.applyMatrix3(reflect);
    else v.sub(from).applyMatrix3(reflect).add(onto);
    v.toArray(out, o);
  }
  return out;
}
