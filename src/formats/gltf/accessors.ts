import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { at, type ComponentType, type Gltf, type GltfAccessor } from './schema';

export const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

/** `one` is the stored value that a normalised accessor reads as 1. */
export const COMPONENT_TYPES = {
  5120: { bytes: 1, get: 'getInt8', List: Int8Array, one: 127 },
  5121: { bytes: 1, get: 'getUint8', List: Uint8Array, one: 255 },
  5122: { bytes: 2, get: 'getInt16', List: Int16Array, one: 32767 },
  5123: { bytes: 2, get: 'getUint16', List: Uint16Array, one: 65535 },
  5125: { bytes: 4, get: 'getUint32', List: Uint32Array, one: 4294967295 },
  5126: { bytes: 4, get: 'getFloat32', List: Float32Array, one: 1 },
} as const;

/** An accessor with no buffer view is all zeros, so the file's size does not bound its count. */
const MOST_UNBACKED_VALUES = 2 ** 24;

interface ElementRun {
  bufferView: number;
  byteOffset?: number;
  componentType: ComponentType;
  count: number;
  width: number;
}

function runsOf(accessor: GltfAccessor): {
  dense?: ElementRun;
  indices?: ElementRun;
  values?: ElementRun;
} {
  const { bufferView, byteOffset, componentType, count, sparse } = accessor;
  const width = COMPONENTS[accessor.type];
  return {
    dense:
      bufferView === undefined
        ? undefined
        : { bufferView, byteOffset, componentType, count, width },
    indices: sparse && { ...sparse.indices, count: sparse.count, width: 1 },
    values: sparse && { ...sparse.values, componentType, count: sparse.count, width },
  };
}

function strideOf({ json }: Gltf, run: ElementRun): number {
  const { byteStride } = at(json.bufferViews, run.bufferView, 'bufferViews');
  return byteStride || run.width * COMPONENT_TYPES[run.componentType].bytes;
}

function fits(gltf: Gltf, run: ElementRun): boolean {
  const { byteOffset = 0, count, width, componentType } = run;
  const last = byteOffset + (count - 1) * strideOf(gltf, run);
  const end = last + width * COMPONENT_TYPES[componentType].bytes;
  return count === 0 || end <= gltf.views[run.bufferView].length;
}

/** The accessor at `index`, after checking that it stays within its buffer views. */
export function checkedAccessor(gltf: Gltf, index: number): GltfAccessor {
  const accessor = at(gltf.json.accessors, index, 'accessors');
  const runs = runsOf(accessor);
  const backed = runs.dense || accessor.count * COMPONENTS[accessor.type] <= MOST_UNBACKED_VALUES;
  if (backed && Object.values(runs).every((run) => !run || fits(gltf, run))) return accessor;
  throw new InputError('damaged', text`Accessor ${index} claims more data than the file holds.`);
}

/** An accessor's values as packed floats, whether it is interleaved, quantised or sparse. */
export function readAccessor(gltf: Gltf, index: number): Float32Array {
  const accessor = checkedAccessor(gltf, index);
  const width = COMPONENTS[accessor.type];
  const { dense, indices, values } = runsOf(accessor);
  const out = dense ? readRun(gltf, dense) : new Float32Array(accessor.count * width);
  if (indices && values) {
    const replacements = readRun(gltf, values);
    for (const [i, element] of readRun(gltf, indices).entries()) {
      for (let k = 0; k < width; k++) out[element * width + k] = replacements[i * width + k];
    }
  }
  if (!accessor.normalized || accessor.componentType === 5126) return out;
  const { one } = COMPONENT_TYPES[accessor.componentType];
  return out.map((value) => Math.max(value / one, -1));
}

function readRun(gltf: Gltf, run: ElementRun): Float32Array {
  const { byteOffset = 0, count, width } = run;
  const { bytes, get, List } = COMPONENT_TYPES[run.componentType];
  const stride = strideOf(gltf, run);
  const source = gltf.views[run.bufferView];
  const start = source.byteOffset + byteOffset;
  if (stride === width * bytes && start % bytes === 0 && count > 0)
    return new Float32Array(new List(source.buffer as ArrayBuffer, start, count * width));
  const view = new DataView(source.buffer, source.byteOffset, source.byteLength);
  const out = new Float32Array(count * width);
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < width; k++) {
      out[i * width + k] = view[get](byteOffset + i * stride + k * bytes, true);
    }
  }
  return out;
}
