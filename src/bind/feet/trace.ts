import { Quaternion, Vector3 } from 'three';
import type { BoundClip } from '../../rig/bound-clip';
import type { Interval, Velocity } from '../../rig/contacts';
import { BALL, FOOT_PARTS, type Legs } from '../../rig/legs';
import { wrapAngle } from '../../rig/math';
import { narrowClip } from '../../rig/narrow';
import { createPose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { sampleBound, sampleGround } from '../../rig/sample';
import { worldRotation } from '../../rig/world';
import { LegReader } from '../../solve/leg-reader';

/** The paths of both feet through a clip, with its travel, at evenly spaced times from 0 to its end. */
export interface Trace {
  count: number;
  stepSeconds: number;
  /** By foot and then by part: x, y and z for each time, with y counted from flat on the floor. */
  points: Float64Array[][];
  /** By foot: likewise for the front of a sole, where `points` has the ball of the bare skeleton. */
  fronts: (Float64Array | undefined)[];
  /** By foot and time: the way that it points, in radians that do not wrap. */
  headings: Float64Array[];
  /** By foot: the steps that the user has given it. */
  marks: (Interval[] | undefined)[];
  /** The root's x, y and z. */
  root: Float64Array;
}

const RATE = 60;

const width = new Vector3();
const rotation = new Quaternion();

export function traceFeet(rig: Rig, legs: Legs, clip: BoundClip): Trace {
  const steps = Math.max(1, Math.round(clip.durationSeconds * RATE));
  const stepSeconds = clip.durationSeconds / steps;
  const path = (): Float64Array => new Float64Array(3 * (steps + 1));
  const points = legs.both.map(() => FOOT_PARTS.map(path));
  const fronts = legs.both.map(({ bare }) => bare && path());
  const traced = legs.both.flatMap((leg, foot) => [
    ...FOOT_PARTS.map((part) => ({ leg: { ...leg, ...leg.bare }, part, path: points[foot][part] })),
    ...(fronts[foot] ? [{ leg, part: BALL, path: fronts[foot] } as const] : []),
  ]);
  const headings = legs.both.map(() => new Float64Array(steps + 1));
  // A foot's width stays level when its heel lifts, which its length does not.
  const widths = legs.both.map(({ up, toBall }) =>
    new Vector3(...up).cross(new Vector3(...toBall)),
  );
  const reader = new LegReader(rig, legs);
  const ofLegs = narrowClip(clip, reader.chain);
  const pose = createPose(rig);
  const root = path();
  const at = new Float64Array(4);
  for (let i = 0; i <= steps; i++) {
    sampleBound(pose, ofLegs, i * stepSeconds);
    if (clip.ground && clip.ground.motion !== 'none') {
      sampleGround(at, clip, clip.ground, i * stepSeconds);
    }
    root.set(at.subarray(0, 3), 3 * i);
    reader.read(pose);
    for (const { leg, part, path } of traced) {
      reader.point(path, 3 * i, leg, part);
      path[3 * i] += at[0];
      path[3 * i + 1] -= leg.floor[part];
      path[3 * i + 2] += at[2];
    }
    for (const [foot, heading] of headings.entries()) {
      worldRotation(reader.world, legs.both[foot].ankle, rotation);
      const { x, z } = width.copy(widths[foot]).applyQuaternion(rotation);
      const before = heading[Math.max(0, i - 1)];
      heading[i] = before + wrapAngle(Math.atan2(-z, x) - before);
    }
  }
  const marks = legs.both.map(({ side }) => clip.marks?.[side]);
  return { count: steps + 1, stepSeconds, points, fronts, headings, marks, root };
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
export function groundVelocity(trace: Trace, path: Float64Array, i: number, reach = 1): Velocity {
  return [velocityAlong(trace, path, i, 0, reach), velocityAlong(trace, path, i, 2, reach)];
}
