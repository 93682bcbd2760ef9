import type { BoundClip } from '../../rig/bound-clip';
import type { Velocity } from '../../rig/contacts';
import { FOOT_PARTS, type Legs } from '../../rig/legs';
import { narrowClip } from '../../rig/narrow';
import { createPose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { sampleBound, sampleGround } from '../../rig/sample';
import { LegReader } from '../../solve/leg-reader';

/** The paths of both feet through a clip, with its travel, at evenly spaced times from 0 to its end. */
export interface Trace {
  count: number;
  stepSeconds: number;
  /** By foot and then by part: x, y and z for each time, with y counted from flat on the floor. */
  points: Float64Array[][];
  /** The root's x, y and z. */
  root: Float64Array;
}

const RATE = 60;

export function traceFeet(rig: Rig, legs: Legs, clip: BoundClip): Trace {
  const steps = Math.max(1, Math.round(clip.durationSeconds * RATE));
  const stepSeconds = clip.durationSeconds / steps;
  const points = legs.both.map(() => FOOT_PARTS.map(() => new Float64Array(3 * (steps + 1))));
  const reader = new LegReader(rig, legs);
  const ofLegs = narrowClip(clip, reader.chain);
  const pose = createPose(rig);
  const root = new Float64Array(3 * (steps + 1));
  const at = new Float64Array(4);
  for (let i = 0; i <= steps; i++) {
    sampleBound(pose, ofLegs, i * stepSeconds);
    if (clip.ground && clip.ground.motion !== 'none') {
      sampleGround(at, clip, clip.ground, i * stepSeconds);
    }
    root.set(at.subarray(0, 3), 3 * i);
    reader.read(pose);
    for (const [foot, leg] of legs.both.entries()) {
      for (const part of FOOT_PARTS) {
        const path = points[foot][part];
        reader.point(path, 3 * i, leg, part);
        path[3 * i] += at[0];
        path[3 * i + 1] -= leg.floor[part];
        path[3 * i + 2] += at[2];
      }
    }
  }
  return { count: steps + 1, stepSeconds, points, root };
}

/** The velocity of a traced path along one axis, over `reach` times either side of its `i`th. */
export function velocityAlong(
  { count, stepSeconds }: Trace,
  path: Float64Array,
  i: number,
  axis: number,
  reach = 1,
): number {
  const from = Math.max(0, i - reach);
  const to = Math.min(count - 1, i + reach);
  return (path[3 * to + axis] - path[3 * from + axis]) / ((to - from) * stepSeconds);
}

/** Likewise over the ground. */
export function groundVelocity(trace: Trace, path: Float64Array, i: number): Velocity {
  return [velocityAlong(trace, path, i, 0), velocityAlong(trace, path, i, 2)];
}
