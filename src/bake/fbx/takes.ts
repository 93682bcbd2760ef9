import { type EulerOrder, nearestAngles } from '../../formats/euler';
import { noteOf } from '../../formats/export-note';
import type { FbxCurves, FbxTake } from '../../formats/fbx/write/scene';
import type { Clip, Track } from '../../rig/clip';
import type { Rig } from '../../rig/rig';
import { createWorld } from '../../rig/world';
import { INTERPOLATIONS, type Interpolation, slerp } from '../interpolation';
import { toObjectName } from '../names';
import { SHELL_METRES } from '../pose-error';
import { type OnProgress, within } from '../progress';
import { reachOfNodes, reduceKeys } from '../reduce';
import { chooseOrder, EulerTrack } from './rotations';

/** How far one joint's Euler angles may carry the bones below it off their arc, between frames. */
const OFF_ARC_METRES = 2.5e-4;

/** Each node's rotation order. It has one for all of the clips. */
export function chooseOrders(rig: Rig, clips: Clip[]): EulerOrder[] {
  const runs = rig.nodes.map(({ rotation }): ArrayLike<number>[] => [rotation]);
  for (const { channel, target, values } of clips.flatMap(({ tracks }) => tracks))
    if (channel === 'rotation') runs[target].push(values);
  return runs.map(chooseOrder);
}

/** Turns a clip that is keyed on every frame into a take, with as few keys as the tolerance allows. */
export function makeTake(
  rig: Rig,
  orders: EulerOrder[],
  clip: Clip,
  toleranceMetres: number,
  onProgress: OnProgress,
): FbxTake {
  const reaches = reachOfNodes(rig, createWorld(rig));
  const toEuler = (track: Track): EulerTrack => {
    const { target: node } = track;
    const rest = nearestAngles([0, 0, 0], rig.nodes[node].rotation, 0, orders[node]);
    const allowed = Math.max(OFF_ARC_METRES, toleranceMetres) / (reaches[node] + SHELL_METRES);
    return new EulerTrack(track, orders[node], rest, allowed);
  };
  // Only key reduction needs all the angles at once.
  const turning = clip.tracks.filter(
    ({ channel }) => channel === 'rotation' && toleranceMetres > 0,
  );
  const turns = new Map(turning.map((track) => [track.target, toEuler(track)]));
  const eulerOf = (track: Track): EulerTrack | undefined =>
    track.channel === 'rotation' ? (turns.get(track.target) ?? toEuler(track)) : undefined;
  // three.js, assimp and Blender turn the keys into quaternions, and interpolate those.
  const waysOf = (track: Track): Interpolation[] => [
    ...INTERPOLATIONS,
    eulerOf(track)?.interpolation ?? slerp,
  ];
  // A track that only holds the rest pose has no keys to drop.
  const held = clip.tracks.filter(({ times }) => times.length <= 2);
  const dense = clip.tracks.filter(({ times }) => times.length > 2);
  const reducing = toleranceMetres > 0 ? 0.9 : 0;
  const reduced =
    toleranceMetres > 0
      ? reduceKeys(rig, dense, toleranceMetres, within(onProgress, 0, reducing), waysOf)
      : dense;
  const curves = [...reduced, ...held].flatMap((track, index): FbxCurves[] => {
    within(onProgress, reducing, 1)(index / clip.tracks.length);
    const { channel, target, times, values } = track;
    if (channel === 'gaze') return [];
    return [eulerOf(track)?.curvesAt(times) ?? { channel, target, times, values }];
  });
  return {
    name: toObjectName(clip.name),
    durationSeconds: clip.durationSeconds,
    curves,
    note: noteOf(clip),
  };
}
