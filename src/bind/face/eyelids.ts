import type { Eyelids } from '../../rig/face/eyes';
import type { Morph, Rig } from '../../rig/rig';
import type { ConfiguredRig } from '../options';
import { fitCurves } from './curves';
import { shapeOf } from './match';

const BLINKS = new Set(['blink', 'blinkLeft', 'blinkRight']);

/** How far the other standard shapes lower a lid. `happy` shuts the eyes on most models. */
const DEPTHS = new Map([
  ...['eyesSmile', 'winkLeft', 'winkRight', 'eyesCalm', 'eyesShut', 'happy'].map(
    (shape) => [shape, 1] as const,
  ),
  ['eyesHalf', 0.35],
]);

const known = new WeakMap<Rig, Eyelids | undefined>();

/** Undefined if nothing on the face stands for a blink. */
export function eyelidsOf(face: ConfiguredRig): Eyelids | undefined {
  if (!known.has(face.rig)) known.set(face.rig, findEyelids(face));
  return known.get(face.rig);
}

function findEyelids(face: ConfiguredRig): Eyelids | undefined {
  const { morphs, vrm } = face.rig;
  const blink = fitCurves({ blink: 1 }, face)
    .tracks.map(({ target, values }) => ({ morph: target, weight: values[0] }))
    .filter(({ morph }) => !isEmpty(morphs[morph]));
  if (blink.length === 0) return undefined;

  const shapes = morphs.map(({ name }) => shapeOf(face, name) ?? '');
  const blinking = new Set([
    ...blink.flatMap(({ morph }) => [morph, ...(morphs[morph].members ?? []).map((m) => m.morph)]),
    ...[...shapes.keys()].filter((morph) => BLINKS.has(shapes[morph])),
  ]);
  const ownDepth = (morph: number): number =>
    blinking.has(morph) ? 1 : (DEPTHS.get(shapes[morph]) ?? 0);
  const closing = morphs.map(({ members = [], expression }, morph) => {
    // A VRM 1.0 says itself what each expression does to a blink.
    if (expression && vrm?.version === 1) return { morph, depth: Number(blinking.has(morph)) };
    const depths = members.map((member) => member.weight * ownDepth(member.morph));
    return { morph, depth: Math.max(ownDepth(morph), ...depths) };
  });
  return {
    blink,
    blinking: [...blinking],
    closing: closing.filter(({ depth }) => depth > 0),
    blocking: [...morphs.keys()].filter((i) => morphs[i].expression?.overrideBlink === 'block'),
  };
}

/** Exporters write every preset expression, whether or not it is bound to anything. */
function isEmpty({ expression, members = [] }: Morph): boolean {
  return expression !== undefined && members.length === 0 && !expression.changesMaterials;
}
