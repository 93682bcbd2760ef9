import { quantile } from '../math';
import { BALL, HEEL } from './legs';
import { groundVelocity, type Trace } from './trace';

/** Metres a second over the ground. */
export type Velocity = [x: number, z: number];

/** In leg lengths: how near its lowest a foot bears weight, and the slowest walk, each second. */
const BEARING = 0.025;
const SLOWEST = 0.2;

/** A foot keeps pace if its velocity is within this share of the usual one, and most must. */
const PACE = 0.4;
const MOST = 0.55;

/**
 * A cycle that stays in place walks as if on a belt, which carries every foot that bears weight
 * away at one velocity. This is that velocity, or undefined for a clip that stands or travels.
 */
export function findBelt(trace: Trace, legMetres: number): Velocity | undefined {
  const { count, points, root, stepSeconds } = trace;
  const lowest = Array.from({ length: count }, (_, i) =>
    points
      .flatMap((parts) => [parts[BALL], parts[HEEL]])
      .reduce((low, path) => (path[3 * i + 1] < low[3 * i + 1] ? path : low)),
  );
  const heights = lowest.map((path, i) => path[3 * i + 1]);
  const limit = Math.max(0, quantile(heights, 0.1)) + BEARING * legMetres;
  const bearing = lowest.flatMap((path, i) =>
    heights[i] <= limit ? [groundVelocity(trace, path, i)] : [],
  );
  const [x, z] = [0, 1].map((k) =>
    quantile(
      bearing.map((velocity) => velocity[k]),
      0.5,
    ),
  );
  const speed = Math.hypot(x, z);
  const inPace = bearing.filter((each) => Math.hypot(each[0] - x, each[1] - z) <= PACE * speed);
  const end = 3 * (count - 1);
  const travelled = Math.hypot(root[end] - root[0], root[end + 2] - root[2]);
  const staysPut = travelled < 0.5 * speed * (count - 1) * stepSeconds;
  if (speed < SLOWEST * legMetres || inPace.length < MOST * bearing.length || !staysPut) {
    return undefined;
  }
  const mean = (k: number): number => inPace.reduce((sum, v) => sum + v[k], 0) / inPace.length;
  return [mean(0), mean(1)];
}
