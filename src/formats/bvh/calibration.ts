import type { Track } from '../../core/clip';

const FRAMES_COMPARED = 5;
const LEAST_JUMP_RADIANS = Math.PI / 2;
const TIMES_THE_OTHERS = 5;

/**
 * Whether the first frame is a calibration pose. Capture tools put one there, and the joints
 * then leap to the motion proper by far more than they move between the frames that follow.
 */
export function startsWithCalibration(tracks: Track[], frames: number): boolean {
  if (frames <= FRAMES_COMPARED) return false;
  const [first, ...others] = Array.from({ length: FRAMES_COMPARED }, (_, frame) =>
    turnAfter(tracks, frame),
  );
  return first > LEAST_JUMP_RADIANS && first > TIMES_THE_OTHERS * Math.max(...others);
}

/** The radians that all joints together turn from one frame to the next. */
function turnAfter(tracks: Track[], frame: number): number {
  let radians = 0;
  for (const { channel, values } of tracks) {
    if (channel !== 'rotation') continue;
    let dot = 0;
    for (let i = 4 * frame; i < 4 * frame + 4; i++) dot += values[i] * values[i + 4];
    radians += 2 * Math.acos(Math.min(1, Math.abs(dot)));
  }
  return radians;
}
