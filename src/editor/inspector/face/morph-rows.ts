import { fitCurves } from '../../../bind/face/curves';
import { chosenShape, shapeOf } from '../../../bind/face/match';
import type { ConfiguredRig } from '../../../bind/options';
import { faceGroupOf } from '../../../rig/face/groups';
import { lookUpShape } from '../../../rig/face/shapes';
import type { FaceGroup } from '../../../rig/rig';

/** `parts` are the morph targets beneath a VRM's expressions, which a VRMA cannot set. */
export type MorphGroup = FaceGroup | 'expressions' | 'other' | 'parts';

/** One slider of the face panel. */
export interface MorphRow {
  label: string;
  /** What a strip's `morphs` calls it. */
  name: string;
  shape?: string;
  group: MorphGroup;
}

/** Offered on any face that can mix them from what it has. */
const EVERYDAY = 'happy angry sad relaxed surprised blink aa ih ou ee oh'.split(' ');

/** The everyday shapes that a face lacks but can show, and then each of its own morphs. */
export function listMorphs(face: ConfiguredRig): MorphRow[] {
  const { morphs } = face.rig;
  const hasExpressions = morphs.some(({ expression }) => expression);
  const own = new Map<string, MorphRow>();
  for (const morph of morphs) {
    if (morph.name === '' || (own.has(morph.name) && !morph.expression)) continue;
    const shape = shapeOf(face, morph.name);
    const part = morph.group ?? (shape ? lookUpShape(shape)?.shape.group : faceGroupOf(morph));
    const whole = shape || morph.expression ? 'expressions' : 'other';
    own.set(morph.name, {
      label: morph.name,
      // No other model would know the morph by a name that only its face table explains.
      name: chosenShape(face, morph.name) ?? morph.name,
      shape,
      group: hasExpressions && !morph.expression ? 'parts' : (part ?? whole),
    });
  }
  const shapes = new Set([...own.values()].map(({ shape }) => shape));
  const mixed = EVERYDAY.filter(
    (shape) => !shapes.has(shape) && fitCurves({ [shape]: 1 }, face).tracks.length > 0,
  ).map(
    (shape): MorphRow => ({
      label: shape,
      name: shape,
      shape,
      group: lookUpShape(shape)?.shape.group ?? 'expressions',
    }),
  );
  return [...mixed, ...own.values()];
}

/** The rows under the names that a strip uses, which may be another model's, and one for each name left over. */
export function withNamesOf(rows: readonly MorphRow[], names: readonly string[]): MorphRow[] {
  const named = [...rows];
  for (const name of names.filter((each) => !rows.some((row) => row.name === each))) {
    const shape = lookUpShape(name)?.shape.name;
    const index = named.findIndex(
      (row) => shape && row.shape === shape && row.group !== 'parts' && !names.includes(row.name),
    );
    if (index >= 0) named[index] = { ...named[index], name };
    else named.push({ label: name, name, group: 'other' });
  }
  return named;
}
