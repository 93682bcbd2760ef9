import { EPSILON_SECONDS } from '../../base/time';
import type { PlannedStrip } from '../../blend/plan';
import { type CompiledCharacter, createEvaluator, type Evaluator } from '../../runtime/evaluator';

/** A blend window of a compiled character, named by the strip that it blends into. */
export interface BlendWindow {
  layer: number;
  into: PlannedStrip;
  /** The strip that it takes over from. */
  from: PlannedStrip | undefined;
}

/** The character as it would play with only one strip of a blend window, over that strip's time. */
export interface Alternative {
  evaluator: Evaluator;
  start: number;
  end: number;
}

export function listWindows({ layers }: CompiledCharacter): BlendWindow[] {
  return layers.flatMap(({ strips }, layer) =>
    strips.flatMap((into, index) =>
      into.windowEnd > into.start + EPSILON_SECONDS
        ? { layer, into, from: outgoing(strips, index) }
        : [],
    ),
  );
}

/** The last strip before `strips[index]` that lasts through its window. */
function outgoing(strips: readonly PlannedStrip[], index: number): PlannedStrip | undefined {
  for (let i = index - 1; i >= 0; i--) {
    if (strips[i].end >= strips[index].windowEnd - EPSILON_SECONDS) return strips[i];
  }
  return undefined;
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

/**
 * Each side of a window without the blend: the outgoing strip played on, and a cut to the incoming
 * one. Other layers play as usual.
 */
export function sidesOf(
  compiled: CompiledCharacter,
  { layer, into, from }: BlendWindow,
): [outgoing: Alternative, incoming: Alternative] {
  const { strips } = compiled.layers[layer];
  const before = strips.slice(0, strips.indexOf(into));
  const playing = (instead: PlannedStrip[]): Evaluator =>
    createEvaluator({
      ...compiled,
      layers: compiled.layers.with(layer, { ...compiled.layers[layer], strips: instead }),
    });
  return [
    { evaluator: playing(before), start: from?.start ?? 0, end: into.windowEnd },
    {
      evaluator: playing([...before, { ...into, blend: 'step' }]),
      start: into.start,
      end: into.end,
    },
  ];
}
