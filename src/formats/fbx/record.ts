import { InputError } from '../../base/problem';
import { type Text, text } from '../../base/text';
import { areFinite } from '../scene/finite';

/**
 * One value of a record. 64-bit integers, which are ids and times, are `bigint` where a number
 * cannot hold them. Arrays of every type but float32 become doubles.
 */
export type FbxValue = number | bigint | string | Uint8Array | Float32Array | Float64Array;

/** A node of the tree that both encodings of FBX describe. */
export interface FbxRecord {
  name: string;
  values: FbxValue[];
  children: FbxRecord[];
  /** Why its numbers cannot be used. It is thrown only if they are read. */
  fault?: () => InputError;
}

/** A property's name, type, label and flags come before its value. */
export const PROPERTY_HEAD = 4;

const EMPTY = new Float64Array();

/** Record names match in any letter case. */
export function isSameName(a: string, b: string): boolean {
  return a.length === b.length && (a === b || a.toLowerCase() === b.toLowerCase());
}

export function child(record: FbxRecord | undefined, name: string): FbxRecord | undefined {
  return record?.children.find((candidate) => isSameName(candidate.name, name));
}

export function childrenNamed(record: FbxRecord | undefined, name: string): FbxRecord[] {
  return record?.children.filter((candidate) => isSameName(candidate.name, name)) ?? [];
}

/** The string that a child holds, or an empty one. */
export function stringOf(record: FbxRecord | undefined, name: string): string {
  const value = child(record, name)?.values[0];
  return typeof value === 'string' ? value : '';
}

/** The numbers that a child holds, as one array or as separate values. All are finite. */
export function numbersOf(record: FbxRecord | undefined, name: string): Float64Array {
  const numbers = rawNumbersOf(record, name);
  if (!areFinite(numbers)) throw notANumber(name);
  return numbers;
}

/** As `numbersOf`, in half the memory if the file has them as float32. */
export function floatsOf(record: FbxRecord | undefined, name: string): Float32Array | Float64Array {
  const [stored] = child(record, name)?.values ?? [];
  return stored instanceof Float32Array && areFinite(stored) ? stored : numbersOf(record, name);
}

/** As `numbersOf`, for data in which a NaN is meaningful or can be repaired. */
export function rawNumbersOf(record: FbxRecord | undefined, name: string): Float64Array {
  const { values, fault } = child(record, name) ?? {};
  if (fault) throw fault();
  if (!values) return EMPTY;
  if (values[0] instanceof Float32Array) return new Float64Array(values[0]);
  return values[0] instanceof Float64Array ? values[0] : Float64Array.from(values, toNumber);
}

/** NaN for anything but a number. */
export function toNumber(value: FbxValue | undefined): number {
  return typeof value === 'number' || typeof value === 'bigint' ? Number(value) : Number.NaN;
}

/** A 64-bit integer as a number, if that loses nothing. */
export function narrow(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export function damaged(what: Text): InputError {
  return new InputError('fbx-damaged', what);
}

export function notANumber(name: string): InputError {
  return damaged(text`The FBX file is damaged: "${name}" holds something that is not a number.`);
}

export function cutShort(): InputError {
  return new InputError('fbx-cut-short', text`The FBX file ends too early. It may be cut short.`);
}

/** Refuses FBX 6 and older, whose scene structure is different. */
export function checkVersion(version: number): void {
  if (version >= 7000) return;
  const shown = (version / 1000).toFixed(1);
  throw new InputError(
    'fbx-version',
    text`This is FBX ${shown}, and only FBX 7 (2011 and later) can be read. Export it again as FBX 2014 or later, or convert it with Autodesk's free FBX Converter.`,
  );
}
