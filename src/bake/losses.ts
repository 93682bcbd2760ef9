import { Matrix4 } from 'three';
import { type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { channelValues, type Track, WIDTH } from '../rig/clip';
import { createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, updateWorld, type World, worldMatrix } from '../rig/world';
import { nodeError } from './pose-error';
import type { ExportSegment } from './writer';

/** Finds what a format cannot store, and builds the warnings that say so. */

/** A bone stored within this error counts as exact. It leaves room for rounding under 0.1 mm. */
export const EXACT_METRES = 8e-5;

/** A segment as a writer holds it on the format's own skeleton, before it is encoded. */
export interface Replay {
  rig: Rig;
  poseAt(out: Pose, time: number): void;
  /**
   * The bones that the format represents, as pairs of a character node and a node of `rig`. They
   * are compared in world space, by position and by change of rotation and scale from rest. So the
   * two skeletons may differ in units and bone axes.
   */
  bones: [own: number, replayed: number][];
  /** The character pose that matches the rest of `rig`, such as a T-pose. Default: its own rest. */
  restPose?: Pose;
}

/**
 * For each node of the character, the largest error of `best` against the segment, in metres.
 * `best` is the segment on the format's skeleton, before key reduction and encoding.
 */
export function measureLoss(segment: ExportSegment, best: Replay): Float64Array {
  const { rig } = segment;
  const [pose, played] = [createPose(rig), createPose(best.rig)];
  const [exact, actual] = [createWorld(rig), createWorld(best.rig)];
  const [ours, theirs] = [createWorld(rig, best.restPose), createWorld(best.rig)];
  const axesOf = (world: World, node: number): Matrix4 =>
    worldMatrix(world, node).setPosition(0, 0, 0);
  // For each bone, the change from the format's axes and units to the character's.
  const changes = best.bones.map(([own, other]) => {
    const axes = axesOf(theirs, other);
    return axes.determinant() === 0 ? new Matrix4() : axes.invert().multiply(axesOf(ours, own));
  });
  const [aligned, matrix] = [createWorld(rig), new Matrix4()];
  const loss = new Float64Array(rig.nodes.length);
  for (const time of segment.times) {
    segment.poseAt(pose, time);
    best.poseAt(played, time);
    updateWorld(exact, rig, pose);
    updateWorld(actual, best.rig, played);
    for (const [i, [own, other]] of best.bones.entries()) {
      worldMatrix(actual, other, matrix)
        .multiply(changes[i])
        .toArray(aligned.matrices, 16 * own);
      loss[own] = Math.max(loss[own], nodeError(exact, aligned, own));
    }
  }
  return loss;
}

/** A warning that `nodes` are left out, if there are any. */
export function warnOfLostBones(rig: Rig, nodes: number[], format: string): Warning[] {
  if (nodes.length === 0) return [];
  const names = listNames(nodes.map((node) => boneLabel(rig, node)));
  const what = text`${format} has no place for these bones, so their motion is left out: ${names}.`;
  return [warning('bones-not-carried', what)];
}

/** A warning that morphs are left out, if there are any. */
export function warnOfLostMorphs(names: string[], format: string): Warning[] {
  if (names.length === 0) return [];
  const list = listNames([...new Set(names)]);
  const what = text`${format} has no place for these morphs, so they are left out: ${list}.`;
  return [warning('morphs-not-carried', what)];
}

/** The warning for an export with nothing to key. */
export function warnOfStillness(): Warning {
  return warning('nothing-moves', text`Nothing in the export moves: it holds the rest pose.`);
}

/** A bone's name, or else its number as `inspect` prints it. */
export function boneLabel(rig: Rig, node: number): string {
  return rig.nodes[node].name || `#${rig.bones.indexOf(node) + 1}`;
}

/** Writes one key of each track into a pose. */
export function readFrame(out: Pose, tracks: readonly Track[], frame: number): void {
  for (const track of tracks) readKey(out, track, track.values, frame);
}

/** Writes one key of `values`, which are laid out as the track's own, into a pose. */
export function readKey(out: Pose, track: Track, values: Float32Array, frame: number): void {
  const width = WIDTH[track.channel];
  const into = channelValues(out, track.channel);
  for (let k = 0; k < width; k++) into[width * track.target + k] = values[width * frame + k];
}
