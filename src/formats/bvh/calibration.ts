import type { Track } from '../../core/clip';

/** A filter run over a take smears the leap from its calibration pose over a few frames. */
const MOST_LEAP_FRAMES = 6;
const FRAMES_COMPARED = 12;
const LEAST_FRAMES_COMPARED = 4;
const LEAST_LEAP_RADIANS = Math.PI / 2;
/** A leap starts at this many times the pace of what follows, and lasts while it is half as fast. */
const TIMES_THE_PACE = 5;

const UNTURNED = [0, 0, 0, 1];

/**
 * How many frames come before the motion proper. Capture tools put a calibration pose first, and
 * the joints then leap from it by far more than they move between the frames that follow.
 */
export function calibrationFrames(tracks: Track[], frames: number): number {
  const rotations = tracks.filter(({ channel }) => channel === 'rotation').map((t) => t.values);
  const steps = Array.from(
    { length: Math.min(frames - 1, MOST_LEAP_FRAMES + FRAMES_COMPARED) },
    (_, frame) => radiansBetween(rotations, frame, frame + 1),
  );
  for (let leap = 1; leap <= MOST_LEAP_FRAMES; leap++) {
    const after = steps.slice(leap, leap + FRAMES_COMPARED);
    if (after.length < LEAST_FRAMES_COMPARED) return 0;
    const pace = Math.max(...after);
    const isLeap =
      steps[0] > TIMES_THE_PACE * pace &&
      steps.slice(0, leap).every((step) => step > (TIMES_THE_PACE / 2) * pace) &&
      radiansBetween(rotations, 0, leap) > LEAST_LEAP_RADIANS;
    // Several quick frames may be a real move, unless they set out from near the rest pose.
    const leavesRest = radiansBetween(rotations, 0) < radiansBetween(rotations, leap) / 2;
    if (isLeap && (leap === 1 || leavesRest)) return leap;
  }
  return 0;
}

/** The radians that all joints together turn from one frame to another, or else to rest. */
function radiansBetween(rotations: Float32Array[], from: number, to?: number): number {
  let radians = 0;
  for (const values of rotations) {
    const other = to === undefined ? UNTURNED : values.subarray(4 * to);
    let dot = 0;
    for (let k = 0; k < 4; k++) dot += values[4 * from + k] * other[k];
    radians += 2 * Math.acos(Math.min(1, Math.abs(dot)));
  }
  return radians;
}
