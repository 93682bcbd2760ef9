import { text } from '../../base/text';
import { clamp } from '../../rig/math';
import { type CurveSpan, type FCurve, isAscending } from '../scene/curve';
import { type DaeDocument, damaged, type Element, lookUp } from './document';
import { type DaeTable, readNames, readTable, sourceOf } from './source';

/** The component index of each named member. */
const MEMBERS = new Map([
  ['X', 0],
  ['Y', 1],
  ['Z', 2],
  ['ANGLE', 3],
]);

/** An animation channel, with its target parsed: `Hips/rotateX.ANGLE`, `weights(2)`. */
export interface DaeChannel {
  target: string;
  /** An element's id, then any `sid`s below it. */
  path: string[];
  /** None for the whole value, one for a member, and two for an element of a matrix. */
  indices: number[];
  /** One for each component of a key. */
  curves: FCurve[];
}

/** Undefined if the channel has no numeric keys. */
export function readChannel(document: DaeDocument, element: Element): DaeChannel | undefined {
  const { source, target = '' } = element.attributes;
  const curves = readCurves(document, lookUp(document, source, 'sampler'), target);
  if (curves.length === 0) return undefined;
  // An id may itself hold dots and brackets, so only a known ending is a selector.
  const [selector = '', member = ''] = /\.(X|Y|Z|ANGLE)$|(?:\(\d+\)){1,2}$/i.exec(target) ?? [];
  const named = MEMBERS.get(member.toUpperCase());
  const indices = named === undefined ? (selector.match(/\d+/g) ?? []).map(Number) : [named];
  const path = target.slice(0, target.length - selector.length).split('/');
  return { target, path, indices, curves };
}

function readCurves(document: DaeDocument, sampler: Element | undefined, target: string): FCurve[] {
  const table = (semantic: string): DaeTable => readTable(sourceOf(document, sampler, semantic));
  const times = table('INPUT').values;
  const output = table('OUTPUT').values;
  if (times.length === 0 || output.length === 0) return [];
  const width = output.length / times.length;
  if (!Number.isInteger(width) || !isAscending(times)) {
    throw damaged(
      text`The COLLADA file is damaged: the keys of "${target}" are out of order or incomplete.`,
    );
  }
  const kinds = readNames(sourceOf(document, sampler, 'INTERPOLATION')).map((kind) =>
    kind.toUpperCase(),
  );
  const tangents = { in: table('IN_TANGENT').values, out: table('OUT_TANGENT').values };

  return Array.from({ length: width }, (_, component): FCurve => {
    const values = times.map((_, key) => output[key * width + component]);
    const handle = (side: 'in' | 'out', key: number, length: number, kind: string): number[] => {
      const sign = side === 'in' ? -1 : 1;
      // COLLADA 1.4.0 gives a value alone; later versions put a time before it.
      const hasTime = tangents[side].length >= 2 * output.length;
      const at = (key * width + component) * (hasTime ? 2 : 1);
      const time = hasTime ? tangents[side][at] : undefined;
      const value = tangents[side][hasTime ? at + 1 : at];
      if (kind === 'HERMITE') return [(sign * (time ?? length)) / 3, (sign * value) / 3];
      const reach = time === undefined ? length / 3 : sign * (time - times[key]);
      return [sign * clamp(reach, 0, length), value - values[key]];
    };
    const span = (key: number): CurveSpan => {
      const kind = kinds[key] ?? kinds[0];
      if (kind === 'STEP') return 'step';
      const hasTangents = Math.min(tangents.in.length, tangents.out.length) >= output.length;
      if (!hasTangents || (kind !== 'BEZIER' && kind !== 'HERMITE')) return 'linear';
      const length = times[key + 1] - times[key];
      const [outSeconds, outValue] = handle('out', key, length, kind);
      const [inSeconds, inValue] = handle('in', key + 1, length, kind);
      return { outSeconds, outValue, inSeconds, inValue };
    };
    return { times, values, span };
  });
}
