import type { Marker } from '../project/schema';
import type { ClipMetadata } from '../rig/clip-metadata';
import { DEGREE } from '../rig/math';
import type { Evaluator } from '../runtime/evaluator';
import { contactEvents, markerEvents } from './events';
import type { ExportRange } from './export-range';
import type { RootMotion } from './root/motion';
import { treadmillMetres } from './treadmill';
import type { BakedFile, ExportSegment } from './writer';

/** Ends the name of the file that holds the metadata for a format with no place for it. */
export const EVENTS_SUFFIX = '.events.json';

const rounded = (value: number): number => Number(value.toFixed(4)) + 0;

export function describeRange(
  source: Evaluator | undefined,
  markers: readonly Marker[],
  range: ExportRange,
  root: RootMotion,
): ClipMetadata {
  const seconds = range.end - range.start;
  const perSecond = (total: number): number => (seconds > 0 ? rounded(total / seconds) : 0);
  // Closing a loop undoes a turn that is not root motion.
  const turn = range.loop && !root.turns ? 0 : root.facingAt(seconds) - root.facingAt(0);
  const contacts = source ? contactEvents(source, range) : [];
  return {
    loop: range.loop,
    speed: perSecond(root.metres + (source ? treadmillMetres(source, range) : 0)),
    turnRate: perSecond(turn / DEGREE),
    events: [...markerEvents(markers, range), ...contacts]
      .map((event) => ({ ...event, time: rounded(event.time) }))
      .sort((a, b) => a.time - b.time),
  };
}

/** The metadata of every clip of an export, as a file to go beside it. */
export function eventsFile(name: string, segments: readonly ExportSegment[]): BakedFile {
  const clips = segments.map((segment) => ({
    name: segment.name,
    duration: rounded(segment.durationSeconds),
    ...segment.metadata(),
  }));
  const json = `${JSON.stringify({ clips }, undefined, 2)}\n`;
  return { name: name + EVENTS_SUFFIX, bytes: new TextEncoder().encode(json) };
}
