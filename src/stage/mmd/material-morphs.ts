import type { Material, MaterialMorph, MmdMaterial } from '../../formats/surface';
import { lerp } from '../../rig/math';

type Property = Exclude<keyof MaterialMorph, 'morph' | 'operation'>;

const TINTS = ['mapTint', 'sphereTint', 'toonTint'] as const;

/**
 * A material's values under its morphs, as the shaders take them. A tint has 8: the factors for
 * its texture's colour and strength, then the amounts added to them.
 */
export type MaterialValues = Record<Property, Float32Array>;

export interface MorphedMaterial {
  values: MaterialValues;
  /** Each value becomes its own times every multiplying morph, plus every adding morph. */
  setMorphs(weights: Float64Array): void;
}

export function createMorphedMaterial({ color }: Material, mmd: MmdMaterial): MorphedMaterial {
  const plainTint = [1, 1, 1, 1, 0, 0, 0, 0];
  const rest: Record<Property, number[]> = {
    color,
    specular: mmd.specular,
    shininess: [mmd.shininess],
    ambient: mmd.ambient,
    edgeColor: mmd.edge?.color ?? [0, 0, 0, 0],
    edgeSize: [mmd.edge?.size ?? 0],
    mapTint: plainTint,
    sphereTint: plainTint,
    toonTint: plainTint,
  };
  const properties = Object.keys(rest) as Property[];
  const values = Object.fromEntries(
    properties.map((property) => [property, Float32Array.from(rest[property])]),
  ) as MaterialValues;
  const morphs = ['multiply', 'add'].flatMap((operation) =>
    mmd.morphs.filter((morph) => morph.operation === operation),
  );
  const applied = new Float64Array(morphs.length);

  return {
    values,
    setMorphs(weights) {
      if (morphs.every(({ morph }, i) => weights[morph] === applied[i])) return;
      for (const property of properties) values[property].set(rest[property]);
      for (const [i, morph] of morphs.entries()) {
        applied[i] = weights[morph.morph];
        if (applied[i] === 0) continue;
        for (const property of properties) apply(values[property], morph, property, applied[i]);
      }
    },
  };
}

function apply(out: Float32Array, morph: MaterialMorph, property: Property, weight: number): void {
  const addedAt = TINTS.some((tint) => tint === property) ? 4 : 0;
  for (const [k, value] of [morph[property]].flat().entries()) {
    if (morph.operation === 'multiply') out[k] *= lerp(1, value, weight);
    else out[addedAt + k] += value * weight;
  }
}
