import { type Warning, warning } from '../base/problem';
import { type Text, text } from '../base/text';
import { armSwings } from '../bind/feet/arm-swings';
import { contactsOf } from '../bind/feet/contacts';
import { legsOf } from '../bind/feet/legs';
import { type Gait, gaitOfPass, gaitOfSteps, type PlayedPart } from '../blend/gait';
import type { PlannedLayer, PlannedStrip } from '../blend/plan';
import { legNodes, movesLeg } from '../blend/sync';
import type { BoundClip } from '../rig/bound-clip';
import type { Rig } from '../rig/rig';

/**
 * What `sync` and `path` add to planned layers, in place. Both move feet that are on the ground, so
 * both turn planting on where they do. Nothing here depends on which cues have been fired.
 */

const known = new WeakMap<BoundClip, Map<string, Gait | undefined>>();

/** Gives a gait to each cycle on a `sync` layer, and to each on the legs beneath one. */
export function planSync(rig: Rig, layers: readonly PlannedLayer[]): void {
  const top = layers.findLastIndex(({ sync }) => sync);
  for (const [index, layer] of layers.slice(0, top + 1).entries()) {
    for (const strip of layer.strips) {
      const onLegs = isOnLegs(rig, layer, strip);
      if (layer.sync || onLegs) strip.gait = gaitOf(rig, strip, onLegs);
    }
    if (layer.sync && legsOf(rig)) plantMixed(rig, layer, layers.slice(0, index));
  }
}

/** What keeps `sync` from making a good gait on one of the planned layers, if anything does. */
export function syncProblem(
  rig: Rig,
  layers: readonly PlannedLayer[],
  index: number,
): Text | undefined {
  const layer = layers[index];
  if (!layer.sync || layer.strips.length === 0) return undefined;
  if (!mayCycle(layer)) return text`"sync" has no effect. None of its clips is a cycle.`;
  if (!layers.slice(0, index).some(mayCycle)) {
    return text`"sync" has no cycle to follow. No layer beneath it takes steps.`;
  }
  if (isOpaque(rig, layer) || leftInPlace(rig, layers, index).length === 0) return undefined;
  return text`"sync" mixes a cycle that travels with one in place, so the feet slip. Turn on "travel" for the one in place.`;
}

/** Of the cycles on the legs of a layer and those beneath, the ones in place, if others travel. */
export function leftInPlace(
  rig: Rig,
  layers: readonly PlannedLayer[],
  index: number,
): PlannedStrip[] {
  const byLayer = layers
    .slice(0, index + 1)
    .map((layer) => layer.strips.filter((s) => isOnLegs(rig, layer, s) && takesSteps(rig, s)));
  const moving =
    byLayer[index].length > 0 ? byLayer.flat().filter((s) => s.root !== 'inPlace') : [];
  const inPlace = moving.filter(({ clip }) => contactsOf(rig, clip)?.slip);
  return inPlace.length < moving.length ? inPlace : [];
}

/** Plants the feet that a path turns, and returns what keeps the character from following it. */
export function planPath(rig: Rig, layers: readonly PlannedLayer[]): Warning[] {
  const onLegs = layers.flatMap((layer) => layer.strips.filter((s) => isOnLegs(rig, layer, s)));
  const steered = onLegs.filter(({ root }) => root !== 'authored');
  if (legsOf(rig)) for (const strip of steered) strip.plantFeet = true;
  if (steered.some(({ root, clip }) => root === 'follow' && contactsOf(rig, clip)?.slip)) {
    const what = text`A cycle plays in place, so it does not move along the "path". Turn on its "travel".`;
    return [warning('no-travel', what)];
  }
  if (onLegs.length === 0 || steered.some(({ root }) => root !== 'inPlace')) return [];
  return [
    warning('no-travel', text`Nothing moves along the "path". No strip's "root" is "follow".`),
  ];
}

/** Whether a planned layer plays a walk or a run while one beneath has another on the legs. */
export function cyclesOverCycle(rig: Rig, layers: readonly PlannedLayer[], index: number): boolean {
  const own = layers[index].strips.find((strip) => takesSteps(rig, strip));
  const isUnder = ({ start, end }: PlannedStrip): boolean =>
    own !== undefined && start < own.end && end > own.start;
  return layers
    .slice(0, index)
    .some((layer) =>
      layer.strips.some((s) => isUnder(s) && isOnLegs(rig, layer, s) && takesSteps(rig, s)),
    );
}

/** On a rig with no feet, any cycle counts. */
function takesSteps(rig: Rig, strip: PlannedStrip): boolean {
  const movesLegs = !legsOf(rig) || contactsOf(rig, strip.clip) !== undefined;
  return movesLegs && gaitOf(rig, strip, true) !== undefined;
}

/**
 * The cycle that a strip would keep in step by, if it has one. Where it moves the legs it must
 * step, so that an idle sets no pace. Elsewhere it may swing its arms, or just repeat.
 */
function gaitOf(rig: Rig, strip: PlannedStrip, mustStep: boolean): Gait | undefined {
  const { clip, in: from, out: to, reverse, loops } = strip;
  const gaits = known.get(clip) ?? new Map<string, Gait | undefined>();
  const key = `${from} ${to} ${reverse} ${loops} ${mustStep}`;
  if (!gaits.has(key)) gaits.set(key, findGait(rig, { clip, from, to, reverse, loops }, mustStep));
  known.set(clip, gaits);
  return gaits.get(key);
}

function isOnLegs(rig: Rig, { mode, mask }: PlannedLayer, strip: PlannedStrip): boolean {
  const isMoved = (node: number): boolean => mask.nodes[node] > 0 && movesLeg(rig, strip, node);
  return mode === 'override' && legNodes(rig).some(isMoved);
}

function findGait(rig: Rig, part: PlayedPart, mustStep: boolean): Gait | undefined {
  const steps = contactsOf(rig, part.clip)?.feet.map((foot) => foot.steps);
  const stepped = steps && gaitOfSteps(part, steps);
  if (stepped || (steps && mustStep)) return stepped;
  return gaitOfSteps(part, armSwings(rig, part.clip)) ?? gaitOfPass(part);
}

function mayCycle({ strips, standby = [] }: PlannedLayer): boolean {
  return standby.length > 0 || strips.some(({ gait }) => gait);
}

/** Plants the cycles of a `sync` layer and those beneath them, if both ever have weight on the legs. */
function plantMixed(rig: Rig, layer: PlannedLayer, beneath: readonly PlannedLayer[]): void {
  const cyclesOf = (each: PlannedLayer): PlannedStrip[] =>
    each.strips.filter((strip) => strip.gait && isOnLegs(rig, each, strip));
  const own = cyclesOf(layer);
  const reachesLegs =
    layer.mode === 'override' && legNodes(rig).some((n) => layer.mask.nodes[n] > 0);
  const hasLegCues = reachesLegs && Boolean(layer.standby?.length);
  if (!beneath.some(mayCycle) || (isOpaque(rig, layer) && !hasLegCues)) return;
  const from = own.at(0)?.start ?? Infinity;
  const to = own.reduce((latest, { end }) => Math.max(latest, end), 0);
  const under = beneath
    .flatMap(cyclesOf)
    .filter(({ start, end }) => hasLegCues || (start < to && end > from));
  for (const strip of [...own, ...under]) strip.plantFeet = true;
}

/** Whether a layer's strips have all the weight on the legs for as long as they play. */
function isOpaque(rig: Rig, { weight, mask, strips }: PlannedLayer): boolean {
  return (
    weight === 1 &&
    legNodes(rig).every((node) => mask.nodes[node] === 1) &&
    strips.every((strip) => strip.weight === 1 && strip.fadeIn + strip.fadeOut === 0)
  );
}
