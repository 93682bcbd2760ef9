import { Matrix4 } from 'three';
import {
  checkNumbers,
  child,
  children,
  type DaeDocument,
  type Element,
  keywordOf,
  lookUp,
  rawNumbersOf,
  wordsOf,
} from './document';

/** A table of numbers, with `stride` in each row. */
export interface DaeTable {
  values: Float64Array;
  stride: number;
}

/** The first `input` of `parent` with a semantic. */
export function inputOf(parent: Element | undefined, semantic: string): Element | undefined {
  return children(parent, 'input').find((input) => keywordOf(input, 'semantic') === semantic);
}

export function sourceOf(
  document: DaeDocument,
  parent: Element | undefined,
  semantic: string,
): Element | undefined {
  return lookUp(document, inputOf(parent, semantic)?.attributes.source, 'source');
}

/** A source's numbers, including any NaN. Stated counts are ignored in favour of the data. */
export function readRawTable(source: Element | undefined, usualStride = 1): DaeTable {
  const { stride, offset } = child(source, 'technique_common', 'accessor')?.attributes ?? {};
  const values = rawNumbersOf(children(source, 'float_array', 'int_array').at(0));
  return { values: values.subarray(toCount(offset)), stride: toCount(stride) || usualStride };
}

export function readTable(source: Element | undefined, usualStride = 1): DaeTable {
  const table = readRawTable(source, usualStride);
  checkNumbers(table.values, source);
  return table;
}

export function readNames(source: Element | undefined): string[] {
  return wordsOf(children(source, 'Name_array', 'IDREF_array', 'SIDREF_array').at(0));
}

/** An attribute as a non-negative integer, or 0 if it is not one. */
export function toCount(attribute: string | undefined): number {
  const count = Number(attribute);
  return Number.isSafeInteger(count) && count > 0 ? count : 0;
}

/** How many indices a list has for each corner or influence. */
export function indexStride(parent: Element | undefined): number {
  const offsets = children(parent, 'input').map(({ attributes }) => toCount(attributes.offset));
  return 1 + offsets.reduce((a, b) => Math.max(a, b), 0);
}

/** COLLADA writes a matrix row by row. The identity, if there are too few numbers. */
export function fromRowMajor(values: ArrayLike<number>, offset = 0): Matrix4 {
  if (values.length < offset + 16) return new Matrix4();
  return new Matrix4().fromArray(values, offset).transpose();
}
