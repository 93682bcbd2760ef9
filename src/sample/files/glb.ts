import { type Bone, parentBone, restOffset } from '../skeleton';

/** Writes the JSON of a glTF file directly, since glTF Transform drops the VRM extensions. */

export type JsonObject = Record<string, unknown>;

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
export const VERTEX_BUFFER = 34962;
export const INDEX_BUFFER = 34963;

type Values = Float32Array | Uint16Array | Uint8Array;

export interface GlbWriter {
  /** Stores values, and returns the index of their accessor. */
  accessor(values: Values, type: keyof typeof WIDTHS, target?: number): number;
  /** The finished file: `json` with all that was stored. */
  finish(json: JsonObject): Uint8Array;
}

export function createGlbWriter(): GlbWriter {
  const accessors: JsonObject[] = [];
  const bufferViews: JsonObject[] = [];
  const parts: Uint8Array[] = [];
  let byteLength = 0;
  return {
    accessor(values, type, target) {
      const bytes = padded(new Uint8Array(values.buffer), 0);
      bufferViews.push({
        buffer: 0,
        byteOffset: byteLength,
        byteLength: values.byteLength,
        target,
      });
      parts.push(bytes);
      byteLength += bytes.length;
      accessors.push({
        bufferView: bufferViews.length - 1,
        componentType: { 1: 5121, 2: 5123, 4: 5126 }[values.BYTES_PER_ELEMENT],
        type,
        count: values.length / WIDTHS[type],
        ...bounds(values, WIDTHS[type]),
      });
      return accessors.length - 1;
    },
    finish(json) {
      const asset = { version: '2.0', generator: 'Kasane' };
      const document = { asset, ...json, accessors, bufferViews, buffers: [{ byteLength }] };
      const text = padded(ascii(JSON.stringify(document)), 0x20);
      return concat([
        ...[ascii('glTF'), uint32(2), uint32(28 + text.length + byteLength)],
        ...[uint32(text.length), ascii('JSON'), text],
        ...[uint32(byteLength), ascii('BIN\0'), ...parts],
      ]);
    },
  };
}

/** A node for each bone, in the order of `bones`. */
export function boneNodes(bones: readonly Bone[]): JsonObject[] {
  return bones.map((bone) => {
    const children = bones.flatMap((other, node) => (parentBone(other) === bone ? [node] : []));
    const translation = restOffset(bone).toArray();
    return { name: bone, translation, children: children.length > 0 ? children : undefined };
  });
}

/** The table that VRM and VRMA use to name nodes, for names on consecutive nodes. */
export function nodeTable(names: readonly string[], firstNode = 0): JsonObject {
  return Object.fromEntries(names.map((name, i) => [name, { node: firstNode + i }]));
}

function bounds(values: Values, width: number): JsonObject {
  const min = Array.from(values.subarray(0, width));
  const max = [...min];
  for (let i = width; i < values.length; i++) {
    min[i % width] = Math.min(min[i % width], values[i]);
    max[i % width] = Math.max(max[i % width], values[i]);
  }
  return { min, max };
}

function ascii(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

function uint32(value: number): Uint8Array {
  return Uint8Array.of(value, value >> 8, value >> 16, value >> 24);
}

function padded(bytes: Uint8Array, filler: number): Uint8Array {
  return concat([bytes, new Uint8Array(-bytes.length & 3).fill(filler)]);
}

function concat(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
