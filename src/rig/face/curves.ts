/** Morph weights that a project holds itself: the `morphs` of a strip. */

export type MorphKey = [seconds: number, weight: number];

/** A weight that holds, or keys in time order that are joined by straight lines. */
export type MorphCurve = number | MorphKey[];

/** By a morph's name on the model, or by a standard shape. */
export type MorphCurves = Record<string, MorphCurve>;

/** A held weight is one key, at 0. */
export function keysOf(curve: MorphCurve): MorphKey[] {
  return typeof curve === 'number' ? [[0, curve]] : curve;
}

export function lastKeySeconds(curves: MorphCurves): number {
  return Object.values(curves).reduce<number>(
    (last, curve) => Math.max(last, keysOf(curve).at(-1)?.[0] ?? 0),
    0,
  );
}
