import { Matrix4, Vector3 } from 'three';
import { wrapAngle } from '../../rig/math';
import type { Pose } from '../../rig/pose';
import { closeLoop } from '../../steps/close-loop';
import type { PoseStep } from '../../steps/step';
import type { ExportRange } from '../export-range';
import { exportTimes, samplePoses } from '../sample';
import { findCarriers } from './carriers';
import type { RootMotion } from './motion';
import { NodeMover } from './mover';
import type { Motion } from './trace';

/**
 * The step that closes a range's loop. Root motion must still add up, so it is taken out of the
 * whole body, feet outside the hips included, and put back afterwards. It is taken out at an even
 * pace, so that a mismatch of speed between the ends shows in the body and is closed with it.
 */
export function closingStep(
  motion: Motion,
  root: RootMotion,
  { name, start }: ExportRange,
  fps: number,
): PoseStep {
  const { rig, keyed, durationSeconds } = motion;
  const [first, last] = [root.at(0), root.at(durationSeconds)];
  const lap = root.moveTo(last).multiply(root.moveTo(first).invert());
  const partOfLap = evenly(lap, wrapAngle(last.heading - first.heading));
  const body = new NodeMover(rig, findCarriers(motion).nodes);
  const advance = (pose: Pose, seconds: number): void =>
    body.move(pose, partOfLap(seconds / durationSeconds));
  const poseAt = (out: Pose, time: number): void => {
    motion.blendAt(out, time);
    advance(out, -time);
  };
  const tracks = samplePoses({ rig, keyed, poseAt }, exportTimes(durationSeconds, fps));
  return closeLoop(rig, { name, durationSeconds, fps, tracks }, start, advance);
}

/** Returns a function that gives any share of a move which turns by `radians`, along its arc. */
function evenly(move: Matrix4, radians: number): (share: number) => Matrix4 {
  const chord = new Vector3().setFromMatrixPosition(move);
  return (share) => {
    // A part of an arc has a shorter chord than the whole, and one that has turned less far.
    const length =
      Math.abs(radians) < 1e-6 ? share : Math.sin((share * radians) / 2) / Math.sin(radians / 2);
    const { x, z } = chord
      .clone()
      .applyMatrix4(new Matrix4().makeRotationY(((share - 1) * radians) / 2))
      .multiplyScalar(length);
    return new Matrix4().makeRotationY(share * radians).setPosition(x, share * chord.y, z);
  };
}
