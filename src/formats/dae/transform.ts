import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { text } from '../../base/text';
import { type Transform, toTransform } from '../../rig/transform';
import { children, damaged, type Element, lineOf, numbersOf } from './document';
import { fromRowMajor } from './source';

/** How many numbers each kind of transform has. */
const WIDTHS = { matrix: 16, translate: 3, rotate: 4, scale: 3, lookat: 9 } as const;

/** One of the transforms whose product places a node in its parent. */
export interface TransformStep {
  kind: keyof typeof WIDTHS;
  /** The name by which animation channels target it. */
  sid?: string;
  values: number[];
}

export function readSteps(node: Element): TransformStep[] {
  return children(node, ...Object.keys(WIDTHS)).map((element) => {
    const kind = element.name as TransformStep['kind'];
    const values = [...numbersOf(element).subarray(0, WIDTHS[kind])];
    if (values.length < WIDTHS[kind]) {
      throw damaged(
        text`The COLLADA file is damaged: "${kind}" on line ${lineOf(element)} lacks some numbers.`,
      );
    }
    return { kind, sid: element.attributes.sid, values };
  });
}

/** The product of `steps` as plain TRS. */
export function flattenSteps(steps: TransformStep[]): Transform {
  const matrix = new Matrix4();
  const scale = new Vector3(1, 1, 1);
  // Trailing scales are kept out of the matrix, where a zero or a sign would be lost.
  const last = steps.findLastIndex(({ kind }) => kind !== 'scale');
  for (const [i, step] of steps.entries()) {
    if (i > last) scale.multiply(new Vector3().fromArray(step.values));
    else matrix.multiply(stepMatrix(step));
  }
  const transform = toTransform(matrix);
  return { ...transform, scale: scale.multiply(new Vector3(...transform.scale)).toArray() };
}

export function productOf(steps: TransformStep[]): Matrix4 {
  return steps.reduce((product, step) => product.multiply(stepMatrix(step)), new Matrix4());
}

function stepMatrix({ kind, values }: TransformStep): Matrix4 {
  const vector = (offset: number): Vector3 => new Vector3().fromArray(values, offset);
  switch (kind) {
    case 'matrix':
      return fromRowMajor(values);
    case 'translate':
      return new Matrix4().setPosition(vector(0));
    case 'scale':
      return new Matrix4().scale(vector(0));
    case 'lookat':
      return new Matrix4().lookAt(vector(0), vector(3), vector(6)).setPosition(vector(0));
    case 'rotate': {
      const axis = vector(0).normalize();
      const radians = axis.lengthSq() > 0 ? MathUtils.degToRad(values[3]) : 0;
      return new Matrix4().makeRotationAxis(axis, radians);
    }
  }
}

/** Interpolates two matrices as TRS. Interpolating their elements would shrink whatever rotates. */
export function mixMatrices(from: number[], to: number[], share: number): number[] {
  const a = toTransform(fromRowMajor(from));
  const b = toTransform(fromRowMajor(to));
  const mixed = new Matrix4().compose(
    new Vector3(...a.position).lerp(new Vector3(...b.position), share),
    new Quaternion(...a.rotation).slerp(new Quaternion(...b.rotation), share),
    new Vector3(...a.scale).lerp(new Vector3(...b.scale), share),
  );
  return mixed.transpose().elements;
}
