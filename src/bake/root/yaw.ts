import { type Quaternion, Vector3 } from 'three';
import { DEGREE, wrapAngle } from '../../rig/math';

/** A body that leans less than this is upright. One within this of a handstand is upside down. */
const UPRIGHT = Math.cos(60 * DEGREE);

/** The part of a rotation that is about the vertical, in radians. */
export function twistOf({ y, w }: Quaternion): number {
  return 2 * Math.atan2(y, w);
}

/**
 * How far a body has turned about the vertical, in radians that do not wrap, from its rotations
 * since rest. Upright, that is its twist. Lying or crawling, it turns as its spine does, so rolling
 * over is no turn. Nor is a somersault or a cartwheel. A body that gets up facing another way has
 * turned evenly while it was down.
 */
export function yawOf(turns: readonly Quaternion[]): Float64Array {
  const spines = turns.map((turn) => new Vector3(0, 1, 0).applyQuaternion(turn));
  const upright = [...spines.keys()].filter((i) => spines[i].y >= UPRIGHT);
  // A body that never stands is taken from where it comes nearest to it.
  const known = upright.length > 0 ? upright : [highest(spines)];
  const yaw = new Float64Array(turns.length);

  /** Fills `yaw` on from `from` as far as `to`, which may be the earlier. */
  function followSpine(from: number, to: number): void {
    const way = Math.sign(to - from);
    const span = spines.slice(Math.min(from, to), Math.max(from, to) + 1);
    const tumbles = span.some(({ y }) => y <= -UPRIGHT);
    for (let i = from; i !== to; i += way) {
      const [a, b] = [spines[i], spines[i + way]];
      const isLying = !tumbles && Math.max(a.y, b.y) < UPRIGHT;
      yaw[i + way] =
        yaw[i] + (isLying ? wrapAngle(Math.atan2(b.x, b.z) - Math.atan2(a.x, a.z)) : 0);
    }
  }

  yaw[known[0]] = wrapAngle(twistOf(turns[known[0]]));
  followSpine(known[0], 0);
  for (const [n, from] of known.entries()) {
    const to = known.at(n + 1);
    followSpine(from, to ?? turns.length - 1);
    if (to === undefined) break;
    const missing = wrapAngle(twistOf(turns[to]) - yaw[to]);
    for (let i = from + 1; i <= to; i++) yaw[i] += (missing * (i - from)) / (to - from);
  }
  return yaw;
}

function highest(spines: Vector3[]): number {
  return spines.reduce((best, { y }, i) => (y > spines[best].y ? i : best), 0);
}
