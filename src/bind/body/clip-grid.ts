import { Quaternion, Vector3 } from 'three';
import { EPSILON_SECONDS } from '../../base/time';
import { type Clip, movesNode } from '../../rig/clip';
import { createCursor } from '../../rig/cursor';
import { DEGREE } from '../../rig/math';
import { createPose } from '../../rig/pose';
import { isStepped, sampleTimes } from '../../solve/clip-frames';
import type { Body } from '../../solve/fit/body';
import { type Frame, positionOf, rotationOf, STRIDE } from '../../solve/fit/frame';
import { createRecorder } from '../../solve/fit/recorder';

/** The frames on which a clip is fitted. They are numbered from 0 to `last`. */
export interface ClipGrid {
  /** All the clip's key times, which may be closer than the frames. */
  keyTimes: Float64Array;
  last: number;
  /** Frames a second, or 0 if each holds until the next. */
  rate: number;
  timeOf(frame: number): number;
  /** Where a key lies among the frames. */
  frameOf(key: number): number;
}

/** A clip with more keys a second than this is fitted on only some of them. */
const MOST_RATE = 32;

/** A calibration pose is left out. */
export function gridOf(clip: Clip): ClipGrid {
  const tracks = clip.tracks.filter(movesNode);
  const keyTimes = sampleTimes(clip, tracks);
  const start = (clip.calibrationSeconds ?? 0) - EPSILON_SECONDS;
  const first = Math.max(
    0,
    keyTimes.findIndex((time) => time >= start),
  );
  const keys = keyTimes.length - 1 - first;
  const seconds = clip.durationSeconds - keyTimes[first];
  const holds = isStepped(tracks) || keys === 0;
  const stride = holds ? 1 : Math.ceil(keys / seconds / MOST_RATE);
  const last = Math.ceil(keys / stride);
  return {
    keyTimes,
    last,
    rate: holds ? 0 : last / seconds,
    timeOf: (frame) => keyTimes[first + Math.min(frame * stride, keys)],
    frameOf: (key) => (key - first >= keys ? last : Math.max(0, key - first) / stride),
  };
}

/** Returns a reader of a clip's frames. Past either end, they go on as a cycle's do. */
export function frameReader(body: Body, clip: Clip, grid: ClipGrid): (frame: number) => Frame {
  const { nodes, record } = createRecorder(body);
  const pose = createPose(body.rig);
  const show = createCursor(
    pose,
    clip.tracks.filter((track) => movesNode(track) && nodes.has(track.target)),
  );
  const read = (frame: number): Frame => {
    show(grid.timeOf(frame));
    return record(pose);
  };
  const [start, end] = [0, grid.last].map((at) => positionOf(new Vector3(), read(at), body.root));
  return (frame) => {
    if (frame >= 0 && frame <= grid.last) return read(frame);
    const turns = Math.floor(frame / grid.last);
    const values = read(frame - turns * grid.last);
    for (let o = 4; o < values.length; o += STRIDE) {
      values[o] += turns * (end.x - start.x);
      values[o + 2] += turns * (end.z - start.z);
    }
    return values;
  };
}

/** The ends of a cycle differ by no more than this, and by what its bones turn in two frames. */
const SEAM = 3 * DEGREE;

/** Whether a clip ends as it begins, so that it must be fitted alike at both ends. */
export function isCycle(body: Body, read: (frame: number) => Frame, grid: ClipGrid): boolean {
  if (grid.rate === 0 || grid.last < 4) return false;
  const [first, second, last] = [0, 1, grid.last].map(read);
  const bones = [...body.arms, ...body.legs].flatMap(({ upper, lower }) => [upper, lower]);
  const widest = (a: Frame, b: Frame): number =>
    Math.max(
      ...bones.map((bone) =>
        rotationOf(new Quaternion(), a, bone).angleTo(rotationOf(new Quaternion(), b, bone)),
      ),
    );
  return widest(first, last) < SEAM + 2 * widest(first, second);
}
