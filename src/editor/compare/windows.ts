import type { PlannedStrip } from '../../core/blend/plan';
import { EPSILON_SECONDS } from '../../core/time';
import { type Performer, perform, type Score } from '../../runtime/performer';

/** A blend window of a score, named by the strip that it blends into. */
export interface BlendWindow {
  layer: number;
  into: PlannedStrip;
}

/** The character as one side of a window alone would have it, for as long as that side plays. */
export interface Alternative {
  performer: Performer;
  start: number;
  end: number;
}

export function listWindows({ layers }: Score): BlendWindow[] {
  return layers.flatMap(({ strips }, layer) =>
    strips
      .filter(({ start, windowEnd }) => windowEnd > start + EPSILON_SECONDS)
      .map((into) => ({ layer, into })),
  );
}

/** The window that holds `time`, or else the nearest. The later and higher of equals wins. */
export function windowNear(windows: readonly BlendWindow[], time: number): BlendWindow | undefined {
  const gap = ({ into }: BlendWindow): number =>
    Math.max(0, into.start - time, time - into.windowEnd);
  return windows.reduce<BlendWindow | undefined>(
    (best, each) => (best && gap(best) < gap(each) ? best : each),
    undefined,
  );
}

/** The outgoing strip left to play on, and the incoming one cut to. Other layers play as usual. */
export function sidesOf(
  score: Score,
  { layer, into }: BlendWindow,
): [outgoing: Alternative, incoming: Alternative] {
  const { strips } = score.layers[layer];
  const before = strips.slice(0, strips.indexOf(into));
  const playing = (instead: PlannedStrip[]): Performer =>
    perform({
      ...score,
      layers: score.layers.with(layer, { ...score.layers[layer], strips: instead }),
    });
  const from = before.findLast(({ end }) => end >= into.windowEnd - EPSILON_SECONDS);
  return [
    { performer: playing(before), start: from?.start ?? 0, end: into.windowEnd },
    {
      performer: playing([...before, { ...into, blend: 'step' }]),
      start: into.start,
      end: into.end,
    },
  ];
}
