import { COMPONENTS } from './accessors';
import { addView, writeGlb } from './container';
import { type Gltf, parseGltfJson } from './schema';

export type JsonObject = Record<string, unknown>;

type AccessorValues = Float32Array | Uint16Array | Uint8Array;

/** Builds a GLB from plain JSON, for VRM and VRMA, whose extensions glTF Transform would drop. */
export class GlbBuilder {
  private readonly gltf: Gltf = { json: parseGltfJson({ asset: { version: '2.0' } }), views: [] };
  private readonly accessors: JsonObject[] = [];

  /** Stores values in a buffer view of their own, and returns the index of their accessor. */
  accessor(
    values: AccessorValues,
    type: keyof typeof COMPONENTS,
    { target, hasBounds = true }: { target?: number; hasBounds?: boolean } = {},
  ): number {
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const bufferView = addView(this.gltf, bytes);
    this.gltf.json.bufferViews[bufferView].target = target;
    const componentType = { 1: 5121, 2: 5123, 4: 5126 }[values.BYTES_PER_ELEMENT];
    const count = values.length / COMPONENTS[type];
    const bounds = hasBounds && boundsOf(values, COMPONENTS[type]);
    return this.accessors.push({ bufferView, componentType, count, type, ...bounds }) - 1;
  }

  /** The finished file. The JSON bypasses the schema, which would add default values to it. */
  finish({ extensionsUsed, extensions, ...rest }: JsonObject, copyright?: string): Uint8Array {
    const { accessors, gltf } = this;
    const { bufferViews } = gltf.json;
    const asset = { version: '2.0', generator: 'Kasane', copyright };
    const json = { asset, ...rest, accessors, bufferViews, extensionsUsed, extensions };
    return writeGlb({ json: json as unknown as Gltf['json'], views: gltf.views });
  }
}

function boundsOf(values: AccessorValues, width: number): JsonObject {
  const min = Array.from(values.subarray(0, width));
  const max = [...min];
  for (let i = width; i < values.length; i++) {
    min[i % width] = Math.min(min[i % width], values[i]);
    max[i % width] = Math.max(max[i % width], values[i]);
  }
  return { min, max };
}
