import { NOTE_PROPERTY } from '../note';
import { CHANNEL_PROPERTIES } from '../transform';
import { block, field, type TypedRecord } from './binary';
import { type ObjectGraph, properties, property, toTicks } from './graph';
import type { FbxCurves, FbxTake } from './scene';

/** The objects that curves drive. Several meshes may have a shape for one morph. */
export interface Animatable {
  models: ReadonlyMap<number, bigint>;
  channels: [morph: number, channel: bigint][];
}

const AXES = ['d|X', 'd|Y', 'd|Z'];

/** For each channel: the name of its curve node, the property that it drives, and its curves. */
const CURVE_NODES = {
  position: { name: 'T', drives: CHANNEL_PROPERTIES.position, inputs: AXES, factor: 1 },
  rotation: { name: 'R', drives: CHANNEL_PROPERTIES.rotation, inputs: AXES, factor: 1 },
  scale: { name: 'S', drives: CHANNEL_PROPERTIES.scale, inputs: AXES, factor: 1 },
  morph: {
    name: 'DeformPercent',
    drives: 'DeformPercent',
    inputs: ['d|DeformPercent'],
    factor: 100,
  },
};

const LINEAR_KEY = 0x104;
/** Level tangents with the default weight, which is packed as two 16-bit 3333s. */
const KEY_DATA = new Float32Array(Uint32Array.of(0, 0, 0x0d05_0d05, 0).buffer);

export function addTake(graph: ObjectGraph, take: FbxTake, { models, channels }: Animatable): void {
  const stack = graph.add('AnimationStack', '', take.name, [
    properties(
      property.time('LocalStart', 0),
      property.time('LocalStop', take.durationSeconds),
      property.time('ReferenceStart', 0),
      property.time('ReferenceStop', take.durationSeconds),
      property.string(NOTE_PROPERTY, JSON.stringify(take.note)),
    ),
  ]);
  const layer = graph.add('AnimationLayer', '', 'BaseLayer', []);
  graph.connect(layer, stack);
  for (const curves of take.curves) {
    const driven =
      curves.channel === 'morph'
        ? channels.filter(([morph]) => morph === curves.target).map(([, id]) => id)
        : [models.get(curves.target)];
    for (const id of driven) if (id) addCurves(graph, curves, layer, id);
  }
}

/** Curves that share their times share their ticks, which are then deflated once. */
const knownTicks = new WeakMap<ArrayLike<number>, BigInt64Array>();

function addCurves(graph: ObjectGraph, curves: FbxCurves, layer: bigint, driven: bigint): void {
  const { name, drives, inputs, factor } = CURVE_NODES[curves.channel];
  const { times, values } = curves;
  const node = graph.add('AnimationCurveNode', '', name, [
    properties(
      ...inputs.map((input, k) => property.animatable(input, 'Number', factor * values[k])),
    ),
  ]);
  graph.connect(node, layer);
  graph.connect(node, driven, drives);
  const ticks = knownTicks.get(times) ?? BigInt64Array.from(times, toTicks);
  knownTicks.set(times, ticks);
  for (const [k, input] of inputs.entries()) {
    const keys = new Float32Array(times.length);
    for (let key = 0; key < keys.length; key++)
      keys[key] = factor * values[inputs.length * key + k];
    const curve = graph.add('AnimationCurve', '', '', [
      field('Default', { double: keys[0] }),
      field('KeyVer', 4008),
      field('KeyTime', ticks),
      field('KeyValueFloat', keys),
      field('KeyAttrFlags', Int32Array.of(LINEAR_KEY)),
      field('KeyAttrDataFloat', KEY_DATA),
      field('KeyAttrRefCount', Int32Array.of(keys.length)),
    ]);
    graph.connect(curve, node, input);
  }
}

/** The summary of the takes, from which importers list them before they read the scene. */
export function listTakes(takes: FbxTake[]): TypedRecord {
  const entries = takes.map(({ name, durationSeconds }) => {
    const range = [0n, toTicks(durationSeconds)];
    const times = [field('LocalTime', ...range), field('ReferenceTime', ...range)];
    return block('Take', [field('FileName', `${name}.tak`), ...times], name);
  });
  return block('Takes', [field('Current', takes[0]?.name ?? ''), ...entries]);
}
