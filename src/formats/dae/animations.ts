import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import { emptyTakes } from '../problems';
import { evaluateCurve, type FCurve, isConstant } from '../scene/curve';
import type { CurveClip } from '../scene/resample';
import { bakedRate, type ClipRange, keyRange } from '../scene/sample-times';
import { type DaeChannel, readChannel } from './channels';
import { children, type DaeDocument, descendants, type Element, lookUp, nameOf } from './document';
import type { DaeHierarchy } from './hierarchy';
import type { MorphTarget } from './instances';
import { nodeMotion, type StepCurves } from './motion';

/** COLLADA states no frame rate. Sparse keys are tried against these, the default first. */
const USUAL_RATES = [30, 24, 25, 60];

/** The curves of a clip, by target. */
interface BoundCurves {
  steps: StepCurves;
  morphs: Map<number, FCurve>;
}

/** The named clips, or else one clip of all the animations. `targets[i]` is the rig's morph i. */
export function readAnimations(
  document: DaeDocument,
  hierarchy: DaeHierarchy,
  targets: MorphTarget[],
  warnings: Warning[],
): CurveClip[] {
  const channels = new Map<Element, DaeChannel>();
  const keyless: string[] = [];
  for (const element of descendants(document.root, 'channel')) {
    const channel = readChannel(document, element);
    if (channel) channels.set(element, channel);
    else keyless.push(element.attributes.target ?? '');
  }
  const clips = descendants(document.root, 'animation_clip');
  const isRowFirst = [...channels.values()].some(keysTranslationRowFirst);
  const untargeted = new Set<string>();
  const empty: string[] = [];

  const animations = (clips.length > 0 ? clips : [undefined]).flatMap((clip): CurveClip[] => {
    const bound: BoundCurves = { steps: new Map(), morphs: new Map() };
    const curves: FCurve[] = [];
    for (const element of channelsOf(document, clip) ?? channels.keys()) {
      const channel = channels.get(element);
      if (!channel) continue;
      const isBound =
        bindToSteps(bound, channel, hierarchy, isRowFirst) || bindToMorphs(bound, channel, targets);
      if (isBound) curves.push(channel.curves[0]);
      else untargeted.add(channel.target);
    }
    if (curves.length === 0) {
      if (clip) empty.push(nameOf(clip));
      return [];
    }
    const fps = guessRate(curves);
    for (const { times } of curves) times.set(times.map((time) => snapToFrame(time, fps)));
    const keys = keyRange(curves);
    const moves = [...bound.steps.values()].some((each) => each.some((c) => c && !isConstant(c)));
    // A face-only clip keeps its lead-in, since it is timed to a voice.
    const isLate = !clip && keys.start > 0 && (moves || bound.morphs.size === 0);
    const { start, end } = isLate ? keys : readRange(clip, keys);
    const animation: CurveClip = {
      name: clip ? nameOf(clip) : '',
      range: { start: snapToFrame(start, fps), end: snapToFrame(end, fps) },
      startSeconds: isLate && end > start ? start : undefined,
      fps,
      nodes: hierarchy.steps.map((steps) => nodeMotion(steps, bound.steps)),
      morphs: Array.from(bound.morphs, ([morph, curve]) => ({
        morph,
        drivers: [{ curve, kind: 'plain' }],
        at: (time) => evaluateCurve(curve, time),
      })),
    };
    return [animation];
  });

  if (keyless.length > 0) {
    const what = text`These channels have no keys that can be played, and are left out: ${listNames(keyless, 4)}.`;
    warnings.push(warning('keyless-channel', what));
  }
  if (untargeted.size > 0) {
    const what = text`These channels move neither a node nor a morph, and are left out: ${listNames([...untargeted], 4)}.`;
    warnings.push(warning('stray-channel', what));
  }
  if (empty.length > 0) warnings.push(emptyTakes(empty));
  return animations;
}

/** Undefined if the clip lists no animations, in which case it is a time range of them all. */
function channelsOf(document: DaeDocument, clip: Element | undefined): Element[] | undefined {
  const picks = children(clip, 'instance_animation');
  if (picks.length === 0) return undefined;
  return picks.flatMap(({ attributes }) =>
    descendants(lookUp(document, attributes.url, 'animation'), 'channel'),
  );
}

/**
 * The specification writes a matrix element as (row)(column), and ColladaMax the other way
 * round. The bottom row is all zeros, so anything else at (0..2)(3) is a translation.
 */
function keysTranslationRowFirst({ indices: [a, b], curves }: DaeChannel): boolean {
  return a < 3 && b === 3 && curves[0].values.some((value) => Math.abs(value) > 1e-6);
}

function bindToSteps(
  bound: BoundCurves,
  { path, indices, curves }: DaeChannel,
  { elements, steps }: DaeHierarchy,
  isRowFirst: boolean,
): boolean {
  const [a = 0, b] = indices;
  const first = b === undefined ? a : isRowFirst ? 4 * a + b : 4 * b + a;
  const found = findNodes(elements, path.slice(0, -1)).flatMap((node) =>
    steps[node].filter(({ sid }) => sid === path.at(-1)),
  );
  for (const step of found) {
    const slots = bound.steps.get(step) ?? step.values.map(() => undefined);
    // A single number that targets a whole `rotate` is its angle.
    const start = step.kind === 'rotate' && indices.length === 0 && curves.length === 1 ? 3 : first;
    for (let i = 0; i < curves.length && start + i < slots.length; i++)
      slots[start + i] = curves[i];
    bound.steps.set(step, slots);
  }
  return found.length > 0;
}

/** The nodes that a path of an id and `sid`s leads to. An instanced element gives several. */
function findNodes(elements: Element[], [id, ...sids]: string[]): number[] {
  if (id === undefined) return [];
  const element = sids.reduce<Element | undefined>(
    (at, sid) => descendants(at, 'node').find(({ attributes }) => attributes.sid === sid),
    elements.find(({ attributes }) => attributes.id === id),
  );
  return elements.flatMap((candidate, node) => (candidate === element ? [node] : []));
}

function bindToMorphs(
  bound: BoundCurves,
  { path, indices: [first = 0], curves }: DaeChannel,
  targets: MorphTarget[],
): boolean {
  let isBound = false;
  for (const [morph, { weights, index }] of targets.entries()) {
    const curve = curves[index - first];
    const holders = weights ? [weights, ...children(weights, 'float_array')] : [];
    if (!curve || !holders.some(({ attributes }) => attributes.id === path.at(-1))) continue;
    bound.morphs.set(morph, curve);
    isBound = true;
  }
  return isBound;
}

/** A clip's own range, or else the file's timeline from 0, or from an earlier key. */
function readRange(clip: Element | undefined, keys: ClipRange): ClipRange {
  if (!clip) return { start: Math.min(0, keys.start), end: keys.end };
  const start = Number(clip.attributes.start ?? 0);
  const end = Number(clip.attributes.end ?? keys.end);
  return Number.isFinite(start) && end > start ? { start, end } : keys;
}

function guessRate(curves: FCurve[]): number {
  const fits = (rate: number): boolean =>
    curves.every(({ times }) =>
      times.every((t) => Math.abs(t * rate - Math.round(t * rate)) < 0.01),
    );
  return bakedRate(curves) ?? USUAL_RATES.find(fits) ?? USUAL_RATES[0];
}

/** Times are written with about six digits, so a key can fall just after its own frame. */
function snapToFrame(time: number, fps: number): number {
  const frame = Math.round(time * fps) / fps;
  return Math.abs(frame - time) <= 6e-5 + 5e-6 * Math.abs(time) ? frame : time;
}
