import { encodeShiftJis } from '../base/shift-jis';
import type { ReadContext } from '../formats/asset';

/** Little-endian pieces for MMD fixtures. Values are written as given, so they are left-handed. */
export type Bytes = number | Uint8Array | Bytes[];

export function join(...parts: Bytes[]): Uint8Array {
  const flatten = (part: Bytes): number[] =>
    typeof part === 'number' ? [part] : Array.isArray(part) ? part.flatMap(flatten) : [...part];
  return Uint8Array.from(flatten(parts));
}

export function int(size: number, ...values: number[]): Bytes {
  return values.map((value) => Array.from({ length: size }, (_, i) => (value >> (8 * i)) & 0xff));
}

export function floats(...values: number[]): Bytes {
  return new Uint8Array(Float32Array.from(values).buffer);
}

/** A Shift_JIS field, truncated if it is full, or else ended with a NUL and MMD's usual junk. */
export function field(name: string, length: number): Bytes {
  const bytes = new Uint8Array(length).fill(0xfd);
  bytes.set([...encodeShiftJis(name), 0].slice(0, length));
  return bytes;
}

/** A count of `size` bytes, then the records. */
export function counted<T>(items: readonly T[], write: (item: T) => Bytes, size = 4): Bytes {
  return [int(size, items.length), items.map(write)];
}

/** A context that holds the named files, each with one byte of content. */
export function filesNamed(...paths: string[]): ReadContext {
  return { resolve: async (path) => (paths.includes(path) ? Uint8Array.of(1) : undefined) };
}

export interface BodyFixture {
  name: string;
  bone?: number;
  shape?: number;
  size?: number[];
  position?: number[];
  rotation?: number[];
  mass?: number;
  mode?: number;
  /** A bit for each group that it collides with. */
  mask?: number;
}

/** A rigid body after its name, in group 3, by default colliding with all but group 0. */
export function bodyBytes(body: BodyFixture, boneBytes: number): Bytes {
  const { bone = -1, shape = 0, size = [1, 1, 1], mass = 1, mode = 1 } = body;
  const { position = [0, 0, 0], rotation = [0, 0, 0] } = body;
  const numbers = floats(...size, ...position, ...rotation, mass, 0.5, 0.25, 0, 0.75);
  return [int(boneBytes, bone), 3, int(2, body.mask ?? 0xfffe), shape, numbers, mode];
}

export interface JointFixture {
  name: string;
  bodies: [number, number];
  position?: number[];
  /** The minimum's x, y and z, then the maximum's. */
  linear?: number[];
  angular?: number[];
}

/** A joint after its name, by default at (1, 2, 3). */
export function jointBytes(joint: JointFixture, bodyIndexBytes: number): Bytes {
  const { bodies, linear = [0, 0, 0, 0, 0, 0], angular = [0, 0, 0, 0, 0, 0] } = joint;
  const { position = [1, 2, 3] } = joint;
  const numbers = floats(...position, 0, 0, 0, ...linear, ...angular, 1, 2, 3, 4, 5, 6);
  return [int(bodyIndexBytes, ...bodies), numbers];
}
