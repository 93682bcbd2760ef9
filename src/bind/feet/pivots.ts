import { BALL, type FootPart, HEEL } from '../../rig/legs';
import { DEGREE, quantile } from '../../rig/math';
import { groundVelocity, type Trace, velocityAlong } from './trace';

/** A foot on the ground that turns this fast, each second, and this far in all, is pivoting. */
const PIVOT = { rate: 20 * DEGREE, angle: 25 * DEGREE };
/**
 * So is one that spins like this under the whole weight of the body, up to this many leg lengths
 * above the floor. A capture seldom has that foot as still, or as low, as it was.
 */
const SPIN = { rate: 150 * DEGREE, angle: 180 * DEGREE, height: 0.15 };
/** In a spin, the stiller end of the foot may wander at this many leg lengths a second. */
const WANDER = 1.6;
/** A foot that spins no higher than this above the other may not be the one that bears the weight. */
const RAISED = 0.05;
/** A heel is pivoted on only if it is this low, in leg lengths. */
const HEEL_HEIGHT = 0.025;
/** A body that falls faster than this is in the air, in metres a second squared for a metre of leg. */
const FALLING = 6;
/** Rates are taken over this many traced times either side. */
const REACH = 3;

/**
 * For each traced time, the one part that a foot is turning on, if it is pivoting. Holding the other
 * part as well would wring the leg. `isDown` tells when the foot was found on the ground.
 */
export function findPivots(
  trace: Trace,
  foot: number,
  isDown: (i: number) => boolean,
  legMetres: number,
): (FootPart | undefined)[] {
  const { points, count } = trace;
  const height = (of: number, part: FootPart, i: number): number =>
    points[of][part][3 * i + 1] / legMetres;
  const lowest = (of: number, i: number): number =>
    Math.min(height(of, HEEL, i), height(of, BALL, i));
  const speed = (part: FootPart, i: number): number =>
    Math.hypot(...groundVelocity(trace, points[foot][part], i, REACH)) / legMetres;
  const isAlone = (i: number): boolean =>
    lowest(foot, i) <= Math.min(SPIN.height, lowest(1 - foot, i) - RAISED);

  const parts = new Array<FootPart | undefined>(count).fill(undefined);
  for (const [first, last] of turnsOf(trace, foot, PIVOT, isDown)) {
    let lead = 0;
    for (let i = first; i <= last; i++) lead += speed(HEEL, i) - speed(BALL, i);
    for (let i = first; i <= last; i++)
      parts[i] =
        lead < 0 && height(foot, HEEL, i) <= height(foot, BALL, i) + HEEL_HEIGHT ? HEEL : BALL;
  }
  for (const [first, last] of turnsOf(trace, foot, SPIN, isAlone)) {
    const median = (value: (i: number) => number): number =>
      quantile(
        Array.from({ length: last - first + 1 }, (_, i) => value(first + i)),
        0.5,
      );
    if (median((i) => Math.min(speed(HEEL, i), speed(BALL, i))) > WANDER) continue;
    if (median((i) => fallAt(trace, i)) > FALLING * legMetres) continue;
    for (let i = first; i <= last; i++) {
      const isOnHeel = height(foot, HEEL, i) <= HEEL_HEIGHT && speed(HEEL, i) < speed(BALL, i);
      parts[i] = isOnHeel ? HEEL : BALL;
    }
  }
  return parts;
}

/** The runs of times, as first and last, in which a foot `may` turn, and turns one way by `least` or more. */
function turnsOf(
  { headings, count, stepSeconds }: Trace,
  foot: number,
  least: { rate: number; angle: number },
  may: (i: number) => boolean,
): [first: number, last: number][] {
  const heading = headings[foot];
  const ways = Array.from(heading, (_, i) => {
    const [from, to] = [Math.max(0, i - REACH), Math.min(count - 1, i + REACH)];
    const rate = (heading[to] - heading[from]) / ((to - from) * stepSeconds);
    return Math.abs(rate) >= least.rate && may(i) ? Math.sign(rate) : 0;
  });
  const runs: [number, number][] = [];
  for (let first = 0, last = 0; last < count; last++) {
    if (ways[last + 1] === ways[first]) continue;
    const isWide = Math.abs(heading[last] - heading[first]) >= least.angle;
    if (ways[first] !== 0 && isWide) runs.push([first, last]);
    first = last + 1;
  }
  return runs;
}

/** The root's downward acceleration. */
function fallAt(trace: Trace, i: number): number {
  const [from, to] = [Math.max(0, i - REACH), Math.min(trace.count - 1, i + REACH)];
  const [before, after] = [from, to].map((at) => velocityAlong(trace, trace.root, at, 1, REACH));
  return (before - after) / ((to - from) * trace.stepSeconds);
}
