import { LIMITS } from '../base/limits';
import { type Warning, warning } from '../base/problem';
import { type Text, text } from '../base/text';
import { legsOf, NO_FEET } from '../bind/feet/legs';
import { isInline } from '../bind/inline-clip';
import { modifyForTrim } from '../bind/modifiers/table';
import { keepInStep } from '../blend/pace';
import type { PlannedLayer, PlannedStrip } from '../blend/plan';
import type { BoundClip } from '../rig/bound-clip';
import { maskWeights } from '../rig/mask';
import type { Rig } from '../rig/rig';
import { strayEvents } from './cues/check';
import { type CueSpan, layOutCues, measureLayer } from './cues/spans';
import { type CueSeconds, type Firing, MOST_FIRINGS } from './cues/track';
import { planSync, syncProblem } from './locomotion';
import type { Layer, Strip } from './schema';
import { byStart, layOut, type Span } from './spans';

export interface Plan {
  /** Only those that can be seen: not muted, silenced by another's solo, or of weight 0. */
  layers: PlannedLayer[];
  /** The end of the last strip or cue, on any layer. */
  durationSeconds: number;
  /** Whether a chain of cues goes round for ever, so that it has no end to export up to. */
  cycles: boolean;
  warnings: Warning[];
}

/** The cues that are fired on a layer. */
export type FiredCues = (layer: Layer, seconds: CueSeconds) => CueSpan[];

/** What the timeline's events fire, with a chain that cycles followed up to `seconds`. */
export function firedUntil(seconds: number): FiredCues {
  return (layer, clipSeconds) => layOutCues(layer, clipSeconds, seconds);
}

/** Compiles layers for the blend. A strip or cue for which `clipOf` has no clip is left out. */
export function planLayers(
  layers: readonly Layer[],
  rig: Rig,
  clipOf: (strip: Strip) => BoundClip | undefined,
  fired: FiredCues = firedUntil(LIMITS.seconds),
): Plan {
  const plan: Plan = { layers: [], durationSeconds: 0, cycles: false, warnings: [] };
  const soloing = layers.some(({ solo }) => solo);
  const clips = new Map<Strip, BoundClip | undefined>();
  const known = (strip: Strip): BoundClip | undefined =>
    clips.get(strip) ?? clips.set(strip, clipOf(strip)).get(strip);
  const played = (span: Span, strip = span.strip): BoundClip | undefined => {
    const clip = known(strip);
    return clip && modifyForTrim(clip, strip, { rig, from: span.in, to: span.out });
  };

  const warnOf = (index: number, code: Warning['code'], what: Text): void => {
    plan.warnings.push(warning(code, text`Layer "${layers[index].name || index + 1}": ${what}`));
  };

  const indices: number[] = [];
  for (const [index, layer] of layers.entries()) {
    const { endSeconds, cycles } = measureLayer(layer, known);
    plan.durationSeconds = Math.max(plan.durationSeconds, endSeconds);
    const mask = maskWeights(rig, layer.mask);
    const cues = fired(layer, known);
    const warnings = [
      ...mask.warnings,
      ...strayEvents(layer),
      ...cutShort(cues),
      ...unplayedFile(layer),
    ];
    for (const { code, text: what } of warnings) warnOf(index, code, what);
    if (layer.mute || (soloing && !layer.solo) || layer.weight === 0) continue;
    plan.cycles ||= cycles;
    const { mode, space, weight, sync } = layer;
    const spans = layOut(layer.strips.filter(known), (strip) => known(strip) ?? 0);
    const strips = spans.flatMap((span) => {
      const clip = played(span);
      return clip ? [planStrip(span, clip)] : [];
    });
    // Cues are left out: pacing one would depend on the event after it.
    keepInStep(strips);
    for (const span of cues) {
      const clip = played(span, span.firing.cue);
      if (clip) strips.push(planCue(span, clip, layer));
    }
    if (cues.length > 0) strips.sort(byStart);
    if (strips.some(({ plantFeet }) => plantFeet) && !legsOf(rig)) {
      plan.warnings.push(warning('no-feet', text`"plantFeet" has no effect. ${NO_FEET}`));
    }
    const standby = layer.cues.flatMap((cue) => {
      const clip = known(cue);
      return clip ? [{ clip, weight: cue.weight }] : [];
    });
    plan.layers.push({ source: layer.id, mode, space, weight, mask, sync, strips, standby });
    indices.push(index);
  }
  planSync(rig, plan.layers);
  for (const [planned, index] of indices.entries()) {
    const problem = syncProblem(rig, plan.layers, planned);
    if (problem) warnOf(index, 'no-sync', problem);
  }
  return plan;
}

function unplayedFile({ strips, cues }: Layer): Warning[] {
  const file = [...strips, ...cues].find((each) => each.file && isInline(each))?.file;
  if (file === undefined) return [];
  const what = text`A strip has "pose" or "morphs", so its file "${file}" does not play. To play both, put them in strips on two layers.`;
  return [warning('unused-key', what)];
}

function cutShort(cues: CueSpan[]): Warning[] {
  if (cues.length < MOST_FIRINGS) return [];
  const seconds = Math.floor(cues[MOST_FIRINGS - 1].start);
  return [
    warning('limit', text`Its cues stop chaining at ${seconds} s, after ${MOST_FIRINGS} of them.`),
  ];
}

/** The `source` of a fired cue. That of a strip is its id. */
export function cueSource(layer: Layer, { serial }: Firing): string {
  return `${layer.id}.${serial}`;
}

function planCue(span: CueSpan, clip: BoundClip, layer: Layer): PlannedStrip {
  const { firing, windowEnd, cueEnd } = span;
  const source = cueSource(layer, firing);
  return Object.assign(planStrip(span, clip), { source, windowEnd, cueEnd });
}

function planStrip(span: Span, clip: BoundClip): PlannedStrip {
  const { reverse, loop, weight, blend, root, matchHeading } = span.strip;
  const { out, start, cycleSeconds, playEnd, end, fadeIn, fadeOut, inside } = span;
  return {
    source: String(span.strip.id),
    id: span.strip.id,
    clip,
    plantFeet: span.strip.plantFeet,
    fitBody: span.strip.fitBody,
    pace: span.strip.pace,
    in: span.in,
    out,
    speed: span.speed,
    warp: span.warp,
    reverse,
    start,
    cycleSeconds,
    loops: loop > 1 || loop < 0,
    playEnd,
    end,
    weight,
    fadeIn,
    fadeOut,
    windowEnd: span.from?.end ?? start,
    blend,
    inside,
    physics: span.strip.physics,
    root,
    matchHeading,
    place: span.strip.place,
  };
}
