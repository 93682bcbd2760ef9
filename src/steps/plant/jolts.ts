import { memoized } from './grid';

/** Some points on each frame of the grid: x, y and z for each. */
export type Paths = (frame: number) => readonly number[];

/** The longest step that makes no ripple grow. */
const STEP = 2;

/**
 * How to move each point of `paths` so that it turns no more sharply than it does in `own`, give or
 * take `slack`, as seen over `reach` frames either side.
 *
 * It is one step down the gradient of the squared excess. So the frames around a jolt are moved as
 * well as the jolt itself, which helps when that one is pinned and they are not.
 */
export function againstJolts(paths: Paths, own: Paths, reach: number, slack: number): Paths {
  const jolts = memoized((frame) => {
    const jolt = bulge(paths, frame, reach);
    const allowed = bulge(own, frame, reach);
    for (let o = 0; o < jolt.length; o += 3) {
      const excess = 1 - (lengthAt(allowed, o) + slack) / lengthAt(jolt, o);
      for (let k = o; k < o + 3; k++) jolt[k] *= excess > 0 ? -STEP * excess : 0;
    }
    return jolt;
  });
  return (frame) => bulge(jolts, frame, reach);
}

/** How far each point is from its average within `reach` frames, the nearer counting for more. */
function bulge(paths: Paths, frame: number, reach: number): number[] {
  const now = paths(frame);
  const sum = now.slice().fill(0);
  for (let away = 1; away <= reach; away++) {
    const before = paths(frame - away);
    const after = paths(frame + away);
    const weight = (reach + 1 - away) / (reach + 1) ** 2;
    for (let k = 0; k < sum.length; k++) sum[k] += weight * (2 * now[k] - before[k] - after[k]);
  }
  return sum;
}

function lengthAt(points: readonly number[], o: number): number {
  return Math.sqrt(points[o] ** 2 + points[o + 1] ** 2 + points[o + 2] ** 2);
}
