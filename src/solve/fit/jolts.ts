import { type Frame, LOCAL, STRIDE } from './frame';

/** Whether fitting has made some joint's acceleration too great at a frame. */
export type JoltTest = (fitted: readonly Frame[], index: number) => boolean;

/** A joint's peak acceleration may grow by this share, or by this many metres a second squared. */
const MOST_GROWTH = 0.18;
const MOST_ADDED = 1.3;

/** Peaks are those of `played`, which leaves out any seam where `frames` repeat a cycle. */
export function joltTest(
  frames: readonly Frame[],
  played: readonly Frame[],
  rate: number,
): JoltTest {
  const grown = (square: number): number => {
    const peak = Math.sqrt(square);
    return (peak + Math.max(MOST_GROWTH * peak, MOST_ADDED / rate ** 2)) ** 2;
  };
  const limits = new Float64Array(frames[0].length / STRIDE).map((_, bone) => {
    let most = 0;
    for (let i = 1; i < played.length - 1; i++) most = Math.max(most, joltAt(played, i, bone));
    return grown(most);
  });
  return (fitted, index) => {
    if (index === 0 || index === fitted.length - 1) return false;
    for (let bone = 0; bone < limits.length; bone++) {
      const jolt = joltAt(fitted, index, bone);
      if (jolt > limits[bone] && jolt > grown(joltAt(frames, index, bone))) return true;
    }
    return false;
  };
}

/** The square of a bone's acceleration, in metres and frames. */
function joltAt(frames: readonly Frame[], index: number, bone: number): number {
  let square = 0;
  for (let o = STRIDE * bone + 4; o < STRIDE * bone + LOCAL; o++) {
    square += (frames[index - 1][o] - 2 * frames[index][o] + frames[index + 1][o]) ** 2;
  }
  return square;
}
