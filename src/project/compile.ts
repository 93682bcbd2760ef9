import type { BoundClip } from '../core/bind/bound-clip';
import type { PlannedLayer, PlannedStrip } from '../core/blend/plan';
import { maskWeights } from '../core/mask';
import { type Warning, warning } from '../core/problem';
import type { Rig } from '../core/rig';
import { text } from '../core/text';
import type { Layer, Strip } from './schema';
import { countedEnd, layOut, type Span } from './spans';

export interface Plan {
  /** Only those that can be seen: not muted, silenced by another's solo, or of weight 0. */
  layers: PlannedLayer[];
  /** The end of the last strip, on any layer. */
  durationSeconds: number;
  warnings: Warning[];
}

/** Compiles layers for the blend. A strip for which `clipOf` has no clip is left out. */
export function planLayers(
  layers: readonly Layer[],
  rig: Rig,
  clipOf: (strip: Strip) => BoundClip | undefined,
): Plan {
  const plan: Plan = { layers: [], durationSeconds: 0, warnings: [] };
  const soloing = layers.some(({ solo }) => solo);
  for (const [index, layer] of layers.entries()) {
    const clips = new Map(layer.strips.map((strip) => [strip, clipOf(strip)]));
    const playable = layer.strips.filter((strip) => clips.get(strip));
    const spans = layOut(playable, (strip) => clips.get(strip)?.durationSeconds ?? 0);
    plan.durationSeconds = spans.reduce(
      (end, span) => Math.max(end, countedEnd(span)),
      plan.durationSeconds,
    );

    const mask = maskWeights(rig, layer.mask);
    for (const { code, text: what } of mask.warnings) {
      plan.warnings.push(warning(code, text`Layer "${layer.name || index + 1}": ${what}`));
    }
    if (layer.mute || (soloing && !layer.solo) || layer.weight === 0) continue;
    const { mode, space } = layer;
    const weight =
      typeof layer.weight === 'number' ? layer.weight : layer.weight.toSorted(([a], [b]) => a - b);
    const strips = spans.flatMap((span) => {
      const clip = clips.get(span.strip);
      return clip ? [planStrip(span, clip)] : [];
    });
    plan.layers.push({ mode, space, weight, mask, strips });
  }
  return plan;
}

function planStrip(span: Span, clip: BoundClip): PlannedStrip {
  const { speed, reverse, weight, blend, root, matchHeading } = span.strip;
  const { out, start, cycleSeconds, playEnd, end, fadeIn, fadeOut, inside } = span;
  return {
    clip,
    in: span.in,
    out,
    speed,
    reverse,
    start,
    cycleSeconds,
    playEnd,
    end,
    weight,
    fadeIn,
    fadeOut,
    windowEnd: span.from?.end ?? start,
    blend,
    inside,
    root,
    matchHeading,
  };
}
