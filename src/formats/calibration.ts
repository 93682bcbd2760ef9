import { type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import { frameTimes } from '../base/time';
import { type Clip, sampleTrack, type Track } from '../rig/clip';
import type { Rig } from '../rig/rig';
import type { Asset } from './asset';

/** Some tools write the calibration pose more than once. */
const MOST_HELD_FRAMES = 10;
/** Filtering a recording smears the jump from its calibration pose over a few frames. */
const MOST_JUMP_FRAMES = 6;
const FRAMES_COMPARED = 12;
const LEAST_FRAMES_COMPARED = 4;
const FRAMES_READ = MOST_HELD_FRAMES + MOST_JUMP_FRAMES + FRAMES_COMPARED;
const LEAST_JUMP_RADIANS = Math.PI / 2;
/** A jump starts at this many times the speed of what follows, and ends below half of that. */
const JUMP_SPEED_RATIO = 5;
/** A smaller rotation than this is rounding error. */
const STILL_RADIANS = 1e-5;

/** Sets `calibrationSeconds` on the clips that begin with a calibration pose, with a warning. */
export function markCalibration({ rig, clips }: Pick<Asset, 'rig' | 'clips'>): Warning[] {
  const reaches = reachesOf(rig);
  return clips.flatMap((clip) => {
    const { times, isBaked } = firstFrames(clip);
    const frame = calibrationFrames(new FirstFrames(rig, reaches, clip, times), isBaked);
    if (frame === 0) return [];
    clip.calibrationSeconds = times[frame];
    const what = text`Frame 0 is a calibration pose. The motion starts on frame ${frame}.`;
    return warning('calibration-frame', clips.length > 1 ? text`${clip.name}: ${what}` : what);
  });
}

/**
 * How many frames come before the real motion. Capture tools put a calibration pose first, and the
 * body then jumps from it by far more than it moves between the frames that follow.
 */
function calibrationFrames(first: FirstFrames, isBaked: boolean): number {
  const steps = Array.from({ length: first.frames - 1 }, (_, n) => first.change(n, n + 1));
  const held = steps.findIndex((step) => step > 0);
  if (held < 0 || held > MOST_HELD_FRAMES) return 0;
  for (let start = held + 1; start <= held + MOST_JUMP_FRAMES; start++) {
    const after = steps.slice(start, start + FRAMES_COMPARED);
    if (after.length < LEAST_FRAMES_COMPARED) return 0;
    const speed = Math.max(...after);
    const isJump =
      steps[held] > JUMP_SPEED_RATIO * speed &&
      steps.slice(held, start).every((step) => step > (JUMP_SPEED_RATIO / 2) * speed) &&
      first.change(0, start) > LEAST_JUMP_RADIANS;
    if (!isJump) continue;
    if (start === 1) return start;
    // A jump over several frames may be a quick keyframed move. Mocap has a key on every frame,
    // starts near the rest pose, and is never quite still afterwards.
    const leavesRest = first.turnFromRest(0) < first.turnFromRest(start) / 2;
    if (isBaked && leavesRest && after.every((step) => step > 0)) return start;
  }
  return 0;
}

/** The times of a clip's first frames: its keys if every frame has one, or else from its rate. */
function firstFrames({ tracks, fps, durationSeconds }: Clip): {
  times: Float64Array;
  isBaked: boolean;
} {
  const grid = frameTimes(Math.min(durationSeconds, FRAMES_READ / fps), fps);
  const keys = tracks
    .filter(({ channel }) => channel === 'rotation')
    .map(({ times }) => times.subarray(0, FRAMES_READ + 1))
    .find(
      (times) =>
        times.length >= grid.length - 1 &&
        times.every((time, n) => time - (n > 0 ? times[n - 1] : 0) < 1.5 / fps),
    );
  return { times: keys ?? grid, isBaked: keys !== undefined };
}

/** A clip's first frames, for measuring how much the body changes from one to another. */
class FirstFrames {
  readonly frames: number;
  /** Four values per frame. Plain arrays would deoptimise the shared sampler for every caller. */
  private readonly turns: { values: Float64Array; rest: Float64Array }[];
  private readonly moves: { values: Float64Array; reach: number }[];

  constructor(rig: Rig, reaches: Float64Array, { tracks }: Clip, times: Float64Array) {
    const sampled = (track: Track): Float64Array => {
      const values = new Float64Array(4 * times.length);
      for (let n = 0; n < times.length; n++) sampleTrack(values, 4 * n, track, times[n]);
      return values;
    };
    this.frames = times.length;
    this.turns = tracks
      .filter(({ channel }) => channel === 'rotation')
      .map((track) => ({
        values: sampled(track),
        rest: Float64Array.from(rig.nodes[track.target].rotation),
      }));
    const positions = tracks.filter(({ channel }) => channel === 'position');
    const longest = reaches.reduce((most, reach) => Math.max(most, reach), 0);
    // Only the nodes that carry the body count. The file's unit is not known yet.
    this.moves = positions
      .filter(({ target }) => reaches[target] > longest / 4)
      .map((track) => ({ values: sampled(track), reach: reaches[track.target] }));
  }

  /** The sum of all joints' rotations, in radians. A root that moves by its reach adds π. */
  change(from: number, to: number): number {
    let radians = 0;
    for (const { values } of this.turns) radians += radiansBetween(values, from, values, to);
    for (const { values, reach } of this.moves)
      radians += (Math.PI * distance(values, from, values, to, 1)) / reach;
    return radians;
  }

  turnFromRest(frame: number): number {
    return this.turns.reduce(
      (sum, { values, rest }) => sum + radiansBetween(values, frame, rest, 0),
      0,
    );
  }
}

/** Uses the chord length, since the arc cosine of a dot product makes rounding look like motion. */
function radiansBetween(a: Float64Array, i: number, b: Float64Array, j: number): number {
  const chord = Math.min(distance(a, i, b, j, 1), distance(a, i, b, j, -1));
  const radians = 4 * Math.asin(chord / 2);
  return radians > STILL_RADIANS ? radians : 0;
}

/** The distance from frame `i` of `a` to `sign` times frame `j` of `b`. */
function distance(a: Float64Array, i: number, b: Float64Array, j: number, sign: number): number {
  let squared = 0;
  for (let k = 0; k < 4; k++) squared += (a[4 * i + k] - sign * b[4 * j + k]) ** 2;
  return Math.sqrt(squared);
}

/** For each node, the length of the longest chain of bones below it. */
function reachesOf({ nodes, order }: Rig): Float64Array {
  const reaches = new Float64Array(nodes.length);
  for (const node of [...order].reverse()) {
    const { parent, position } = nodes[node];
    if (parent < 0) continue;
    reaches[parent] = Math.max(reaches[parent], reaches[node] + Math.hypot(...position));
  }
  return reaches;
}
