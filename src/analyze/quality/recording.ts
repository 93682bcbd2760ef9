import { legsOf } from '../../bind/feet/legs';
import { FOOT_PARTS } from '../../rig/legs';
import { createPose, type Pose } from '../../rig/pose';
import { chainsTo, type Rig } from '../../rig/rig';
import { createWorld, updateWorld } from '../../rig/world';
import { LegReader } from '../../solve/leg-reader';

/** Findings are measured at this many frames a second, whatever the project's frame rate. */
export const RATE = 30;

/** Where some joints and both feet are, in world space, at each of `times`. */
export interface Recording {
  times: ArrayLike<number>;
  /** For each joint, x, y and z at each time. */
  joints: Float64Array[];
  /** Likewise for the hips, or on a rig with none among the joints, for the first joint. */
  root: Float64Array;
  /** Likewise by foot and by part, with y counted from flat on the floor. Empty on a rig with no feet. */
  feet: Float64Array[][];
}

/** Plays a blend at `times`, and notes where the feet and `nodes` go. */
export function record(
  rig: Rig,
  blendAt: (out: Pose, time: number) => void,
  nodes: readonly number[],
  times: ArrayLike<number>,
): Recording {
  const path = (): Float64Array => new Float64Array(3 * times.length);
  const legs = legsOf(rig);
  const reader = legs && new LegReader(rig, legs);
  const joints = nodes.map(path);
  const feet = legs?.both.map(() => FOOT_PARTS.map(path)) ?? [];
  const chain = chainsTo(rig, nodes);
  const pose = createPose(rig);
  const world = createWorld(rig);
  for (let i = 0; i < times.length; i++) {
    blendAt(pose, times[i]);
    updateWorld(world, rig, pose, chain);
    for (const [joint, node] of nodes.entries()) {
      for (let k = 0; k < 3; k++) joints[joint][3 * i + k] = world.matrices[16 * node + 12 + k];
    }
    reader?.read(pose);
    for (const [foot, leg] of legs?.both.entries() ?? []) {
      for (const part of FOOT_PARTS) {
        reader?.point(feet[foot][part], 3 * i, leg, part);
        feet[foot][part][3 * i + 1] -= leg.floor[part];
      }
    }
  }
  const root = joints[Math.max(0, nodes.indexOf(rig.roles.hips ?? -1))];
  return { times, joints, root, feet };
}

/** The size of a path's acceleration at its `i`th point, in metres per frame squared. */
export function secondDifference(path: Float64Array, i: number): number {
  const along = (k: number): number =>
    path[3 * i - 3 + k] - 2 * path[3 * i + k] + path[3 * i + 3 + k];
  return Math.hypot(along(0), along(1), along(2));
}

/** How far a path moves along one axis into its `i`th point. */
export function stepOf(path: Float64Array, i: number, axis: number): number {
  return path[3 * i + axis] - path[3 * i - 3 + axis];
}

/** The distance over the ground between two points of a path. */
export function groundDistance(path: Float64Array, i: number, j: number): number {
  return Math.hypot(path[3 * i] - path[3 * j], path[3 * i + 2] - path[3 * j + 2]);
}

/** The runs of indices from 0 to `count` for which `holds`, each as its first and last. */
export function runsOf(
  count: number,
  holds: (i: number) => boolean,
): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (let i = 0; i < count; i++) {
    if (!holds(i)) continue;
    const last = runs.at(-1);
    if (last?.[1] === i - 1) last[1] = i;
    else runs.push([i, i]);
  }
  return runs;
}

/** The index in a run at which `size` is greatest. */
export function worstOf([first, last]: [number, number], size: (i: number) => number): number {
  let worst = first;
  for (let i = first; i <= last; i++) if (size(i) > size(worst)) worst = i;
  return worst;
}
