import type { Asset } from '../formats/asset';
import { readGltf } from '../formats/gltf/read';

const COMPONENT_TYPES = new Map<unknown, number>([
  [Int8Array, 5120],
  [Uint8Array, 5121],
  [Int16Array, 5122],
  [Uint16Array, 5123],
  [Uint32Array, 5125],
  [Float32Array, 5126],
]);
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;
type KeyRow = [
  node: number,
  path: string,
  times: number[],
  values: number[],
  interpolation?: string,
];

/** Builds a .gltf by hand, with a data URI for each buffer view. */
export class GltfFile {
  private readonly buffers: object[] = [];
  private readonly bufferViews: object[] = [];
  private readonly accessors: object[] = [];

  view(data: Numbers, more: object = {}): number {
    const { byteLength } = data;
    const base64 = Buffer.from(data.buffer, data.byteOffset, byteLength).toString('base64');
    const uri = `data:application/octet-stream;base64,${base64}`;
    const buffer = this.buffers.push({ byteLength, uri }) - 1;
    return this.bufferViews.push({ buffer, byteLength, ...more }) - 1;
  }

  accessor(type: keyof typeof WIDTHS, values: Numbers | number[], more: object = {}): number {
    const data = Array.isArray(values) ? Float32Array.from(values) : values;
    const componentType = COMPONENT_TYPES.get(data.constructor);
    const count = data.length / WIDTHS[type];
    return (
      this.accessors.push({ bufferView: this.view(data), componentType, count, type, ...more }) - 1
    );
  }

  /** A mesh of triangles, whose target i lifts it by i + 1 centimetres. */
  mesh(name: string, targetNames: string[] = [], primitiveCount = 1, skinned = false): object {
    const bounded = (values: number[]): number => {
      const axes = [0, 1, 2].map((axis) =>
        values.filter((_, i) => i % 3 === axis).map(Math.fround),
      );
      const [min, max] = [Math.min, Math.max].map((pick) => axes.map((axis) => pick(...axis)));
      return this.accessor('VEC3', values, { min, max });
    };
    const attributes = {
      POSITION: bounded([0, 0, 0, 1, 0, 0, 0, 1, 0]),
      ...(skinned && {
        JOINTS_0: this.accessor('VEC4', new Uint8Array(12)),
        WEIGHTS_0: this.accessor('VEC4', [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]),
      }),
    };
    const targets = targetNames.map((_, i) => ({
      POSITION: bounded([0, 1, 2].flatMap(() => [0, (i + 1) / 100, 0])),
    }));
    const primitive = targets.length > 0 ? { attributes, targets } : { attributes };
    return { name, primitives: Array(primitiveCount).fill(primitive), extras: { targetNames } };
  }

  animation(name: string, rows: KeyRow[]): object {
    return {
      name,
      channels: rows.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
      samplers: rows.map(([, path, times, values, interpolation]) => ({
        input: this.accessor('SCALAR', times),
        output: this.accessor(
          path === 'weights' ? 'SCALAR' : path === 'rotation' ? 'VEC4' : 'VEC3',
          values,
        ),
        interpolation,
      })),
    };
  }

  bytes(json: object): Uint8Array {
    const { buffers, bufferViews, accessors } = this;
    const whole = { asset: { version: '2.0' }, buffers, bufferViews, accessors, ...json };
    return new TextEncoder().encode(JSON.stringify(whole));
  }

  read(json: object, neighbours: Record<string, Uint8Array> = {}): Promise<Asset> {
    return readGltfBytes(this.bytes(json), neighbours);
  }
}

export async function readGltfBytes(
  bytes: Uint8Array,
  neighbours: Record<string, Uint8Array> = {},
): Promise<Asset> {
  return readGltf(bytes, { resolve: async (path) => neighbours[path] });
}

export function glbOf({ surface }: Asset): Uint8Array {
  if (surface?.kind !== 'gltf') throw new Error('The asset has no glTF surface.');
  return surface.glb;
}
