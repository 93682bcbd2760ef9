import { BALL, FOOT_PARTS, type FootPart, HEEL } from '../../rig/legs';
import { memoized } from './grid';

/** Whether a part of one foot is on the floor, on a frame of the grid. */
export type Touches = (frame: number, part: FootPart) => boolean;

/** A foot that is down on two frames this far apart is down between them: no step is that short. */
export const LEAP_FRAMES = 4;

/** A contact may run on for the rest of a frame without pinning the next. */
const NEARLY = 0.8;

/**
 * Puts contacts on the grid. One that ends between two frames touches on both, where it `mayExtend`,
 * so that it holds at any frame rate. `downAt` is by part, and takes fractions of a frame.
 */
export function touchesOnGrid(
  downAt: (frame: number) => readonly boolean[],
  mayExtend: (frame: number) => boolean,
): Touches {
  const exactly = memoized((frame) => [...downAt(frame)]);
  const nearly = (frame: number, part: FootPart, side: number): boolean =>
    exactly(frame + side)[part] && mayExtend(frame) && downAt(frame + side * NEARLY)[part];
  const widened = memoized((frame) =>
    FOOT_PARTS.map((part) => nearly(frame, part, -1) || nearly(frame, part, 1)),
  );
  return (frame, part) => exactly(frame)[part] || widened(frame)[part];
}

/** Whether a part touches the floor, but for a brief lift such as at the seam of a loop. */
export function isDown(touches: Touches, frame: number, part: FootPart): boolean {
  if (touches(frame, part)) return true;
  const stays = (at: number, which: FootPart): boolean => {
    const away = (side: number): number => {
      let frames = 0;
      while (frames < LEAP_FRAMES && !touches(at + side * frames, which)) frames++;
      return frames;
    };
    return away(-1) + away(1) <= LEAP_FRAMES;
  };
  // Weight passes from one part to the other through a frame on which both are down.
  const other = part === HEEL ? BALL : HEEL;
  return (
    stays(frame, part) ||
    (stays(frame + 1, part) && stays(frame, other) && !stays(frame + 1, other))
  );
}
