import { type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import type { Vec3 } from '../../rig/math';
import { emptyTakes } from '../problems';
import type { CurveClip, MorphMotion, NodeChannel, NodeMotion } from '../scene/resample';
import { bakedRate, type ClipRange, type DrivingCurve, keyRange } from '../scene/sample-times';
import type { BlendShape } from './blend-shapes';
import { isExtrapolated } from './curve';
import { type FbxDocument, type FbxObject, linked, objectsOfType } from './document';
import { type FbxHierarchy, placeModel } from './hierarchy';
import { type AnimatedProperty, animate, type FbxLayer, readLayers } from './layers';
import { readTakeNote } from './note';
import { child, childrenNamed, numbersOf } from './record';
import { type ModelTransforms, scaleChain, scalesAbove } from './scale';
import { readFrameRate } from './settings';
import { CHANNEL_PROPERTIES } from './transform';

const CHANNELS = ['position', 'rotation', 'scale'] as const;
const DEFAULT_FPS = 30;

type AnimatedNode = Record<NodeChannel, AnimatedProperty>;

/** The takes that key a node or a blend shape. */
export function readTakes(
  document: FbxDocument,
  hierarchy: FbxHierarchy,
  shapes: BlendShape[],
  warnings: Warning[],
): CurveClip[] {
  const takes: CurveClip[] = [];
  const empty: string[] = [];
  for (const stack of objectsOfType(document, 'AnimationStack')) {
    const layers = readLayers(stack, document);
    const keyed = animateAll(layers, hierarchy, shapes);
    const curves = [
      ...keyed.nodes.flatMap(Object.values<AnimatedProperty>),
      ...keyed.percents,
    ].flatMap((a) => a.curves);
    if (curves.length === 0) {
      empty.push(stack.name);
      continue;
    }
    // Mocap is often keyed at a higher rate than the scene that it was exported from.
    const note = readTakeNote(stack);
    const fps = note.fps ?? Math.max(readFrameRate(document.settings) ?? 0, bakedRate(curves) ?? 0);
    const repeats = layers.some(hasExtrapolation);
    const range = readRange(document, stack, keyRange(curves), repeats, warnings);
    const { ticksPerSecond } = document;
    const { nodes, percents } = repeats
      ? animateAll(readLayers(stack, { ticksPerSecond, range }), hierarchy, shapes)
      : keyed;
    takes.push({
      name: stack.name,
      note,
      range,
      fps: fps || DEFAULT_FPS,
      nodes: [
        ...nodes.map((_, model) => nodeMotion(hierarchy, nodes, model)),
        ...[...hierarchy.helpers.keys()].map((model) => helperMotion(hierarchy, nodes, model)),
      ],
      morphs: shapes.flatMap((shape, morph) => morphMotion(shape, morph, percents[morph])),
    });
  }
  if (empty.length > 0) warnings.push(emptyTakes(empty));
  return takes;
}

function animateAll(
  layers: FbxLayer[],
  { models, stacks }: FbxHierarchy,
  shapes: BlendShape[],
): { nodes: AnimatedNode[]; percents: AnimatedProperty[] } {
  const nodes = models.map((model, node): AnimatedNode => {
    const { saved, order } = stacks[node];
    const read = (channel: NodeChannel): AnimatedProperty =>
      animate(layers, model, CHANNEL_PROPERTIES[channel], saved[channel], order);
    return { position: read('position'), rotation: read('rotation'), scale: read('scale') };
  });
  const percents = shapes.map(({ channel }) => animate(layers, channel, 'DeformPercent', [0]));
  return { nodes, percents };
}

function hasExtrapolation({ members }: FbxLayer): boolean {
  return [...members].some(({ sources }) =>
    linked(sources, 'AnimationCurve').some(({ record }) => isExtrapolated(record)),
  );
}

/** The range that a take states, which need not be that of its keys. */
function readRange(
  { root, ticksPerSecond }: FbxDocument,
  { name, properties }: FbxObject,
  keys: ClipRange,
  repeats: boolean,
  warnings: Warning[],
): ClipRange {
  const summary = childrenNamed(child(root, 'Takes'), 'Take').find((t) => t.values[0] === name);
  const stated = [
    [properties.number('LocalStart') ?? 0, properties.number('LocalStop') ?? 0],
    numbersOf(summary, 'LocalTime'),
    [properties.number('ReferenceStart') ?? 0, properties.number('ReferenceStop') ?? 0],
  ].find(([start, stop]) => stop > start);
  if (!stated) return keys;
  const range = { start: stated[0] / ticksPerSecond, end: stated[1] / ticksPerSecond };
  const overlaps = keys.start < range.end && keys.end > range.start;
  if (overlaps || repeats || keys.start === keys.end) return range;
  const what = text`Take "${name}" has no keys within its range, so all of its keys are played.`;
  warnings.push(warning('take-range', what));
  return keys;
}

function nodeMotion(hierarchy: FbxHierarchy, nodes: AnimatedNode[], model: number): NodeMotion {
  const own = nodes[model];
  return {
    drivers: [
      ...drivers(own.position, 'plain'),
      ...drivers(own.rotation, 'angle'),
      ...drivers(own.scale, own.scale.isNonlinear ? 'nonlinear' : 'plain'),
      ...scalesAbove(hierarchy, model).flatMap((other) => drivers(nodes[other].scale, 'nonlinear')),
    ],
    keyed: CHANNELS.filter((channel) => own[channel].curves.length > 0),
    at: (time) => placeAt(hierarchy, nodes, model, time).node,
  };
}

function helperMotion(hierarchy: FbxHierarchy, nodes: AnimatedNode[], model: number): NodeMotion {
  return {
    drivers: scaleChain(hierarchy, model).flatMap((other) =>
      drivers(nodes[other].scale, 'nonlinear'),
    ),
    keyed: [],
    at: (time) => placeAt(hierarchy, nodes, model, time).helper,
  };
}

function placeAt(
  hierarchy: FbxHierarchy,
  nodes: AnimatedNode[],
  model: number,
  time: number,
): ModelTransforms {
  const at = (channel: NodeChannel): Vec3 => {
    const value = nodes[model][channel].at(time);
    return [value[0], value[1], value[2]];
  };
  const channels = { position: at('position'), rotation: at('rotation'), scale: at('scale') };
  return placeModel(hierarchy, model, channels, (other) => nodes[other].scale.at(time));
}

function morphMotion(shape: BlendShape, morph: number, percent: AnimatedProperty): MorphMotion[] {
  if (percent.curves.length === 0) return [];
  const at = (time: number): number => shape.weightAt(percent.at(time)[0]);
  return [{ morph, drivers: drivers(percent, shape.isInBetween ? 'nonlinear' : 'plain'), at }];
}

function drivers(
  { curves, weightCurves }: AnimatedProperty,
  kind: DrivingCurve['kind'],
): DrivingCurve[] {
  return [
    ...curves.map((curve): DrivingCurve => ({ curve, kind })),
    ...weightCurves.map((curve): DrivingCurve => ({ curve, kind: 'nonlinear' })),
  ];
}
