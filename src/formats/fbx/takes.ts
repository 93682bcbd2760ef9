import type { Vec3 } from '../../core/math';
import { type Warning, warning } from '../../core/problem';
import { text } from '../../core/text';
import { emptyTakes } from '../problems';
import { type Curve, isConstant } from '../scene/curve';
import type { MorphMotion, NodeChannel, NodeMotion, Take } from '../scene/resample';
import { bakedRate, type Driver, keyRange, type Range } from '../scene/sample-times';
import { isUniform } from '../scene/transform';
import type { BlendShape } from './blend-shapes';
import { TICKS_PER_SECOND } from './curve';
import { type FbxDocument, type FbxObject, objectsOfType } from './document';
import { type Hierarchy, multiplyScales, scalesAbove } from './hierarchy';
import { type Animated, animate, readLayers } from './layers';
import { child, childrenNamed, numbersOf, toNumber } from './record';
import { readFrameRate } from './settings';
import { CHANNEL_PROPERTIES, flatten } from './transform';

const CHANNELS = ['position', 'rotation', 'scale'] as const;
const DEFAULT_FPS = 30;

type AnimatedNode = Record<NodeChannel, Animated>;

/** The takes that key a node or a blend shape. */
export function readTakes(
  document: FbxDocument,
  hierarchy: Hierarchy,
  shapes: BlendShape[],
  warnings: Warning[],
): Take[] {
  const takes: Take[] = [];
  const empty: string[] = [];
  for (const stack of objectsOfType(document, 'AnimationStack')) {
    const layers = readLayers(stack);
    const nodes = hierarchy.models.map((model, node): AnimatedNode => {
      const { saved, order } = hierarchy.stacks[node];
      const read = (channel: NodeChannel): Animated =>
        animate(layers, model, CHANNEL_PROPERTIES[channel], saved[channel], order);
      return { position: read('position'), rotation: read('rotation'), scale: read('scale') };
    });
    const percents = shapes.map(({ channel }) => animate(layers, channel, 'DeformPercent', [0]));
    const curves = [...nodes.flatMap(Object.values<Animated>), ...percents].flatMap(
      (a) => a.curves,
    );
    if (curves.length === 0) {
      empty.push(stack.name);
      continue;
    }
    // Capture is often keyed faster than the scene that it was exported from.
    const fps = Math.max(readFrameRate(document.settings) ?? 0, bakedRate(curves) ?? 0);
    takes.push({
      name: stack.name,
      range: readRange(document, stack, curves, warnings),
      fps: fps || DEFAULT_FPS,
      nodes: nodes.map((_, node) => nodeMotion(hierarchy, nodes, node)),
      morphs: shapes.flatMap((shape, morph) => morphMotion(shape, morph, percents[morph])),
    });
  }
  if (empty.length > 0) warnings.push(emptyTakes(empty));
  if (objectsOfType(document, 'AnimationCurve').some(isExtrapolated)) {
    const what = text`Some curves repeat or go on beyond their keys. They hold still there instead.`;
    warnings.push(warning('curve-extrapolation', what));
  }
  return takes;
}

function isExtrapolated({ record }: FbxObject): boolean {
  return ['Pre-Extrapolation', 'Post-Extrapolation'].some((name) => {
    const type = child(child(record, name), 'Type')?.values[0] ?? 'C';
    return (typeof type === 'string' ? type : String.fromCharCode(toNumber(type))) !== 'C';
  });
}

/** The range that a take states, which need not be that of its keys. */
function readRange(
  { root }: FbxDocument,
  { name, properties }: FbxObject,
  curves: Curve[],
  warnings: Warning[],
): Range {
  const summary = childrenNamed(child(root, 'Takes'), 'Take').find((t) => t.values[0] === name);
  const stated = [
    [properties.number('LocalStart') ?? 0, properties.number('LocalStop') ?? 0],
    numbersOf(summary, 'LocalTime'),
    [properties.number('ReferenceStart') ?? 0, properties.number('ReferenceStop') ?? 0],
  ].find(([start, stop]) => stop > start);
  const keys = keyRange(curves);
  if (!stated) return keys;
  const range = { start: stated[0] / TICKS_PER_SECOND, end: stated[1] / TICKS_PER_SECOND };
  if (keys.start === keys.end || (keys.start < range.end && keys.end > range.start)) return range;
  const what = text`Take "${name}" has no keys within its range, so all of its keys are played.`;
  warnings.push(warning('take-range', what));
  return keys;
}

function nodeMotion(hierarchy: Hierarchy, nodes: AnimatedNode[], node: number): NodeMotion {
  const own = nodes[node];
  const stack = hierarchy.stacks[node];
  // An even scale from above comes to the same along anybody's axes.
  const above = scalesAbove(hierarchy, node)
    .map((other) => nodes[other].scale)
    .filter((scale) => stack.inheritance === 'compensated' || mayBeUneven(scale));
  const at = (channel: NodeChannel, time: number): Vec3 => {
    const [x, y, z] = own[channel].at(time);
    return [x, y, z];
  };
  return {
    drivers: [
      ...drivers(own.position, 'plain'),
      ...drivers(own.rotation, 'angle'),
      ...drivers(own.scale, 'plain'),
      ...above.flatMap((scale) => drivers(scale, 'bent')),
    ],
    keyed: CHANNELS.filter((channel) => own[channel].curves.length > 0),
    at: (time) =>
      flatten(
        stack,
        {
          position: at('position', time),
          rotation: at('rotation', time),
          scale: at('scale', time),
        },
        multiplyScales(above.map((scale) => scale.at(time))),
      ),
  };
}

function mayBeUneven(scale: Animated): boolean {
  return !isUniform(scale.at(0)) || !scale.curves.every(isConstant);
}

function morphMotion(shape: BlendShape, morph: number, percent: Animated): MorphMotion[] {
  if (percent.curves.length === 0) return [];
  const at = (time: number): number => shape.weightAt(percent.at(time)[0]);
  return [{ morph, drivers: drivers(percent, shape.isInBetween ? 'bent' : 'plain'), at }];
}

function drivers({ curves, weightCurves }: Animated, kind: Driver['kind']): Driver[] {
  return [
    ...curves.map((curve): Driver => ({ curve, kind })),
    ...weightCurves.map((curve): Driver => ({ curve, kind: 'bent' })),
  ];
}
