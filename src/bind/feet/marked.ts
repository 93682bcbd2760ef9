import { type Interval, intervalAt } from '../../rig/contacts';
import { FOOT_PARTS, type FootPart } from '../../rig/legs';
import type { Trace } from './trace';

/**
 * When a foot's heel and ball are down, within the `marks` that the user has given it. They are as
 * `found` wherever one of them was. Elsewhere the lower is down, and the other too if it is within
 * `levelMetres` of that.
 */
export function partsWithin(
  marks: readonly Interval[],
  found: readonly (readonly Interval[])[],
  { points, stepSeconds }: Trace,
  foot: number,
  levelMetres: number,
): [heel: Interval[], ball: Interval[]] {
  const isDown = (part: FootPart, i: number): boolean => {
    const wasFound = found.map((intervals) => intervalAt(intervals, i * stepSeconds) !== undefined);
    if (wasFound.includes(true)) return wasFound[part];
    return points[foot][part][3 * i + 1] <= points[foot][1 - part][3 * i + 1] + levelMetres;
  };
  const [heel, ball] = FOOT_PARTS.map((part) =>
    marks.flatMap(({ start, end }) => {
      const [first, last] = [start, end].map((time) => Math.round(time / stepSeconds));
      const intervals: Interval[] = [];
      let open: Interval | undefined;
      for (let i = first; i <= last; i++) {
        if (!isDown(part, i)) open = undefined;
        else {
          if (!open) {
            open = { start: i === first ? start : i * stepSeconds, end };
            intervals.push(open);
          }
          open.end = i === last ? end : i * stepSeconds;
        }
      }
      return intervals;
    }),
  );
  return [heel, ball];
}
