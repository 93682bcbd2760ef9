import { EPSILON_SECONDS, frameTimes } from '../base/time';
import { feetOf } from '../bind/feet/contacts';
import { clipTime } from '../blend/timing';
import { StripWeights } from '../blend/weights';
import type { Marker } from '../project/schema';
import type { ClipEvent } from '../rig/clip-metadata';
import { type Interval, intervalAt } from '../rig/contacts';
import type { Evaluator } from '../runtime/evaluator';
import { type ExportRange, onTimeline } from './export-range';

/** Contacts are looked for this many times a second. */
const CONTACT_RATE = 120;
/** A foot that is up for less than this, as it may be in a blend or at a seam, stays down. */
const SHORTEST_LIFT_SECONDS = 0.075;

/** A loop's end is its next start, so a marker there is left out. */
export function markerEvents(markers: readonly Marker[], range: ExportRange): ClipEvent[] {
  const { start, end, loop } = range;
  const last = end + (loop ? -EPSILON_SECONDS : EPSILON_SECONDS);
  return markers
    .filter(({ time }) => time >= start - EPSILON_SECONDS && time <= last)
    .map(({ time, name }) => ({ time: Math.max(0, time - start), type: 'marker', name }));
}

/**
 * When each foot lands and lifts. It is down while the strips that have it down have half the leg's
 * weight or more, even if they play in place.
 */
export function contactEvents({ rig, blender }: Evaluator, range: ExportRange): ClipEvent[] {
  const feet = feetOf(rig);
  if (!feet) return [];
  const weights = new StripWeights(blender.layers.filter(({ layer }) => layer.mode === 'override'));
  const seconds = range.end - range.start;
  return feet.legs.both.flatMap(({ side, hip }, foot) => {
    const isDown = (time: number): boolean =>
      weights.sum(time, hip, (strip) => {
        const steps = feet.contactsOf(strip.clip)?.feet[foot].steps ?? [];
        return intervalAt(steps, clipTime(strip, time)) !== undefined;
      }) >=
      0.5 - 1e-9;
    const down = frameTimes(seconds, CONTACT_RATE).filter((time) =>
      isDown(onTimeline(range, time)),
    );
    return liftsBetween([...down], seconds, range.loop).flatMap(({ start, end }) =>
      [
        { time: start, type: 'contact' as const, name: `${side}FootUp` },
        { time: end, type: 'contact' as const, name: `${side}FootDown` },
      ].filter(({ time }) => Number.isFinite(time)),
    );
  });
}

/** The gaps among the times at which a foot is down. One that runs off an end has no time there. */
function liftsBetween(down: number[], seconds: number, loops: boolean): Interval[] {
  if (down.length === 0) return [];
  const [first, last] = [down[0], down[down.length - 1]];
  const isLift = (length: number): boolean => length >= SHORTEST_LIFT_SECONDS;
  const lifts = down
    .slice(1)
    .map((end, i) => ({ start: down[i], end }))
    .filter(({ start, end }) => isLift(end - start));
  if (loops) {
    const acrossSeam = { start: last % seconds, end: first % seconds };
    return isLift(first + seconds - last) ? [...lifts, acrossSeam] : lifts;
  }
  if (isLift(first)) lifts.push({ start: -Infinity, end: first });
  if (isLift(seconds - last)) lifts.push({ start: last, end: Infinity });
  return lifts;
}
