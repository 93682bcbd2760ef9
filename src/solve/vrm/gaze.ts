import { Euler, MathUtils, Quaternion } from 'three';
import { distinctTimes, frameTimes } from '../../base/time';
import { sampleTrack, type Track } from '../../rig/clip';
import { multiplyQuat } from '../../rig/math';
import type { Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import type { LookAt, RangeMap } from '../../rig/vrm/types';
import { createWorld, parentEntry, worldRotation } from '../../rig/world';

/** Adds a pose's gaze to whatever its eye bones or look expressions are keyed to. */
export function createGazeApplier(rig: Rig, lookAt: LookAt): (pose: Pose) => void {
  return lookAt.type === 'bone' ? turnEyes(rig, lookAt) : weighExpressions(rig, lookAt);
}

/** The map's output for an angle; 0 for a negative one. */
function ramp({ inputDegrees, output }: RangeMap, radians: number): number {
  return radians > 0
    ? output * Math.min((radians * MathUtils.RAD2DEG) / Math.max(inputDegrees, 0), 1)
    : 0;
}

function turnEyes(rig: Rig, { inner, outer, down, up }: LookAt): (pose: Pose) => void {
  const rest = createWorld(rig);
  const eye = (node: number | undefined, left: RangeMap, right: RangeMap): Eye[] => {
    if (node === undefined) return [];
    const parent = worldRotation(rest, parentEntry(rig, node));
    const turns = {
      parent: Float64Array.from(parent),
      unparent: Float64Array.from(parent.invert()),
    };
    return [{ node, left, right, ...turns }];
  };
  const eyes = [...eye(rig.roles.leftEye, outer, inner), ...eye(rig.roles.rightEye, inner, outer)];
  const turn = new Float64Array(4);
  const halfRadians = MathUtils.DEG2RAD / 2;

  return ({ gaze, rotations }) => {
    const yaw = gaze[0];
    const pitch = gaze[1];
    if (yaw === 0 && pitch === 0) return;
    const x = halfRadians * (ramp(down, pitch) - ramp(up, -pitch));
    for (let i = 0; i < eyes.length; i++) {
      const { node, left, right, parent, unparent } = eyes[i];
      const y = halfRadians * (ramp(left, yaw) - ramp(right, -yaw));
      turn[0] = Math.cos(y) * Math.sin(x);
      turn[1] = Math.sin(y) * Math.cos(x);
      turn[2] = -Math.sin(y) * Math.sin(x);
      turn[3] = Math.cos(y) * Math.cos(x);
      multiplyQuat(turn, 0, turn, 0, parent, 0);
      multiplyQuat(turn, 0, unparent, 0, turn, 0);
      multiplyQuat(rotations, 4 * node, turn, 0, rotations, 4 * node);
    }
  };
}

interface Eye {
  node: number;
  /** The maps for looking to the character's left and right. */
  left: RangeMap;
  right: RangeMap;
  /** The world rotation of its parent at rest, and the inverse. */
  parent: Float64Array;
  unparent: Float64Array;
}

function weighExpressions(rig: Rig, { outer, down, up }: LookAt): (pose: Pose) => void {
  const looks = [
    { name: 'lookLeft', range: outer, axis: 0, sign: 1 },
    { name: 'lookRight', range: outer, axis: 0, sign: -1 },
    { name: 'lookDown', range: down, axis: 1, sign: 1 },
    { name: 'lookUp', range: up, axis: 1, sign: -1 },
  ]
    .map((look) => ({
      ...look,
      morph: rig.morphs.findIndex((m) => m.expression && m.name === look.name),
    }))
    .filter(({ morph }) => morph >= 0);

  return ({ gaze, morphs }) => {
    for (let i = 0; i < looks.length; i++) {
      const { morph, range, axis, sign } = looks[i];
      morphs[morph] = Math.min(morphs[morph] + ramp(range, sign * gaze[axis]), 1);
    }
  };
}

/**
 * Turns the rotation track of a look-at node into yaw and pitch. Those do not follow a slerp
 * between distant keys, so every frame gets a key.
 */
export function toGazeTrack(track: Track, fps: number): Track {
  const isStepped = track.interpolation === 'step' || track.times.length === 1;
  const end = Math.max(0, track.times[track.times.length - 1]);
  const times = isStepped ? track.times : distinctTimes([...track.times, ...frameTimes(end, fps)]);
  const values = new Float32Array(2 * times.length);
  const [sample, rotation, angles] = [[0, 0, 0, 1], new Quaternion(), new Euler()];
  for (const [key, time] of times.entries()) {
    sampleTrack(sample, 0, track, time);
    angles.setFromQuaternion(rotation.fromArray(sample), 'YXZ');
    values.set([angles.y, angles.x], 2 * key);
  }
  return {
    channel: 'gaze',
    target: 0,
    times,
    values,
    interpolation: isStepped ? 'step' : 'linear',
  };
}
