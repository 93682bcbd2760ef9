import type { Morph } from '../../rig/rig';
import type { PointMorph } from '../mesh/polygon-mesh';
import { type FbxDocument, type FbxObject, linked, objectsOfType } from './document';
import { readOrigin } from './note';
import { numbersOf } from './record';

/**
 * One of the rig's morphs. A channel's last shape is a morph that any motion can drive. Each
 * in-between shape becomes a corrective morph on top of it, keyed to peak when the channel reaches
 * that shape's percentage.
 */
export interface BlendShape {
  morph: Morph;
  deformer: FbxObject;
  channel: FbxObject;
  isInBetween: boolean;
  /** The morph's weight when the channel's `DeformPercent` is `percent`. */
  weightAt(percent: number): number;
  offsets(): PointMorph['offsets'];
}

/** Entry i is the rig's morph i. */
export function readBlendShapes(document: FbxDocument): BlendShape[] {
  return objectsOfType(document, 'Deformer').flatMap((deformer) =>
    linked(deformer.sources, 'Deformer', 'BlendShapeChannel').flatMap((channel) =>
      readChannel(deformer, channel),
    ),
  );
}

function readChannel(deformer: FbxObject, channel: FbxObject): BlendShape[] {
  const shapes = linked(channel.sources, 'Geometry', 'Shape');
  const percents = numbersOf(channel.record, 'FullWeights');
  const stops = shapes
    .map((shape, i) => ({ shape, percent: percents[i] || (100 * (i + 1)) / shapes.length }))
    .sort((a, b) => a.percent - b.percent);
  const last = stops.pop();
  // For a channel with one shape, Blender fills `FullWeights` with other data.
  const full = last && stops.length > 0 ? last.percent : 100;
  const saved = channel.properties.number('DeformPercent') ?? 0;
  // Maya puts the deformer's name in front of the channel's.
  const prefix = `${deformer.name}.`;
  const name = channel.name.startsWith(prefix) ? channel.name.slice(prefix.length) : channel.name;

  const create = (
    label: string,
    parts: Pick<BlendShape, 'isInBetween' | 'weightAt' | 'offsets'>,
  ): BlendShape => {
    const rest = parts.weightAt(saved);
    const morph = { name: label, ...(rest ? { rest } : {}), ...readOrigin(channel) };
    return { morph, deformer, channel, ...parts };
  };
  const main = create(name, {
    isInBetween: false,
    weightAt: (percent) => percent / full,
    offsets: () => readOffsets(last?.shape),
  });
  const inBetweens = stops.map(({ shape, percent: peak }, i) => {
    const before = stops[i - 1]?.percent ?? (peak > 0 ? 0 : 2 * peak);
    const after = stops[i + 1]?.percent ?? full;
    const from = peak > 0 ? Math.max(before, 0) : before;
    const to = peak > 0 ? after : Math.min(after, 0);
    return create(`${name} (${Math.round(peak)}%)`, {
      isInBetween: true,
      weightAt: (percent) =>
        Math.max(0, Math.min((percent - from) / (peak - from), (to - percent) / (to - peak))) || 0,
      offsets: () => subtract(readOffsets(shape), main.offsets(), peak / full),
    });
  });
  return [main, ...inBetweens];
}

function readOffsets(shape: FbxObject | undefined): PointMorph['offsets'] {
  const values = numbersOf(shape?.record, 'Vertices');
  const points = numbersOf(shape?.record, 'Indexes').subarray(0, Math.floor(values.length / 3));
  return new Map(Array.from(points, (point, i) => [point, [...values.subarray(3 * i, 3 * i + 3)]]));
}

function subtract(
  from: PointMorph['offsets'],
  other: PointMorph['offsets'],
  share: number,
): PointMorph['offsets'] {
  for (const [point, offset] of other) {
    const left = (from.get(point) ?? [0, 0, 0]).map((value, k) => value - share * offset[k]);
    from.set(point, left);
  }
  return from;
}
