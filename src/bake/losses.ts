import { type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { channelValues, type Track, WIDTH } from '../rig/clip';
import { createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, updateWorld } from '../rig/world';
import { createAligner, type Replay } from './align';
import { nodeError } from './pose-error';
import type { ExportSegment } from './writer';

/** Finds what a format cannot store, and builds the warnings that say so. */

/** A bone stored within this error counts as exact. It leaves room for rounding under 0.1 mm. */
export const EXACT_METRES = 8e-5;

const STILL = 1e-5;

/**
 * For each node of the character, the largest error of `best` against the segment, in metres.
 * `best` is the segment on the format's skeleton, before key reduction and encoding.
 */
export function measureLoss(segment: ExportSegment, best: Replay): Float64Array {
  const { rig } = segment;
  const [pose, played] = [createPose(rig), createPose(best.rig)];
  const [exact, actual] = [createWorld(rig), createWorld(best.rig)];
  const align = createAligner(rig, best);
  const loss = new Float64Array(rig.nodes.length);
  for (const time of segment.times) {
    segment.poseAt(pose, time);
    best.poseAt(played, time);
    updateWorld(exact, rig, pose);
    updateWorld(actual, best.rig, played);
    const aligned = align(actual);
    for (const [own] of best.bones) loss[own] = Math.max(loss[own], nodeError(exact, aligned, own));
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

/** Whether a track ever differs from `rest` by more than rounding. */
export function leavesRest({ channel, target, values }: Track, rest: Pose): boolean {
  const width = WIDTH[channel];
  const at = channelValues(rest, channel).subarray(width * target, width * (target + 1));
  const differs = (sign: number): boolean =>
    values.some((value, i) => Math.abs(sign * value - at[i % width]) > STILL);
  return differs(1) && (channel !== 'rotation' || differs(-1));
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
