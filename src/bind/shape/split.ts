import { lerp } from '../../rig/math';
import { type Column, IN_SLICE, RAY_DIRECTIONS } from './column';

/** A hull may stand off the skin by this many steps of its column: the root mean square round a slice. */
const MOST_STANDOFF = 0.4;
const DIRECTIONS = RAY_DIRECTIONS.filter((_, ray) => ray % 3 === 0);

/** How far one slice's points reach in each of `DIRECTIONS`. */
interface Outline {
  slice: number;
  reaches: number[];
}

/**
 * Divides `points` (3 values each) into at most `most` lengths of their column, at the slices where
 * one hull would stand furthest off them: a waist, the underside of a bust, the top of a boot.
 */
export function splitAlong(column: Column, points: number[], most: number): number[][] {
  const lengths = [outlinesOf(column, points)];
  while (lengths.length < most) {
    const hollows = lengths.map(deepestHollow);
    const deepest = hollows.reduce((a, b) => (b.depth > a.depth ? b : a));
    if (deepest.depth < MOST_STANDOFF * column.step) break;
    const index = hollows.indexOf(deepest);
    const whole = lengths[index];
    lengths.splice(index, 1, whole.slice(0, deepest.at + 1), whole.slice(deepest.at));
  }
  if (lengths.length === 1) return [points];
  const cuts = lengths.slice(1).map(([first]) => first.slice);
  return lengths.map((_, i) => pointsBetween(column, points, cuts[i - 1], cuts[i]));
}

/** Those of `points` from one slice to another, both included. */
export function pointsBetween(
  { axis, step }: Column,
  points: number[],
  first = Number.NEGATIVE_INFINITY,
  last = Number.POSITIVE_INFINITY,
): number[] {
  const found: number[] = [];
  for (let o = 0; o < points.length; o += 3) {
    const slice = points[o + axis] / step;
    if (slice > first - IN_SLICE && slice < last + IN_SLICE) {
      found.push(points[o], points[o + 1], points[o + 2]);
    }
  }
  return found;
}

function outlinesOf({ axis, step }: Column, points: number[]): Outline[] {
  const bySlice = new Map<number, number[]>();
  for (let o = 0; o < points.length; o += 3) {
    const slice = Math.round(points[o + axis] / step);
    if (Math.abs(points[o + axis] / step - slice) > IN_SLICE) continue;
    const reaches = bySlice.get(slice) ?? DIRECTIONS.map(() => Number.NEGATIVE_INFINITY);
    bySlice.set(slice, reaches);
    for (let k = 0; k < reaches.length; k++) {
      const [u, v] = DIRECTIONS[k];
      reaches[k] = Math.max(reaches[k], u * points[o + 1 - axis] + v * points[o + 2]);
    }
  }
  return [...bySlice]
    .map(([slice, reaches]) => ({ slice, reaches }))
    .sort((a, b) => a.slice - b.slice);
}

/** The outline that lies furthest within the hull of them all. */
function deepestHollow(outlines: Outline[]): { at: number; depth: number } {
  const depths = outlines.map(({ slice, reaches }, at) => {
    const standoffs = reaches.map(() => 0);
    for (const below of outlines.slice(0, at)) {
      for (const above of outlines.slice(at + 1)) {
        const share = (slice - below.slice) / (above.slice - below.slice);
        for (let k = 0; k < reaches.length; k++) {
          const spanned = lerp(below.reaches[k], above.reaches[k], share);
          standoffs[k] = Math.max(standoffs[k], spanned - reaches[k]);
        }
      }
    }
    return Math.hypot(...standoffs) / Math.sqrt(standoffs.length);
  });
  const depth = Math.max(0, ...depths);
  return { at: depths.indexOf(depth), depth };
}
