import type { Decoder, DecoderModule, Mesh } from 'draco3dgltf';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { COMPONENT_TYPES, COMPONENTS } from './accessors';
import { addView } from './container';
import { at, type Gltf, type GltfPrimitive } from './schema';

const DATA_TYPES = {
  5120: 'DT_INT8',
  5121: 'DT_UINT8',
  5122: 'DT_INT16',
  5123: 'DT_UINT16',
  5125: 'DT_UINT32',
  5126: 'DT_FLOAT32',
} as const;

let loading: Promise<DecoderModule> | undefined;

async function loadDecoder(): Promise<DecoderModule> {
  const { default: create } = await import('draco3dgltf/draco_decoder_gltf_nodejs.js');
  // Node finds the WebAssembly beside the package's script. The site has its own copy, which the
  // bundler makes on seeing this URL.
  if (globalThis.process?.versions?.node) return create({});
  const url = new URL('draco3dgltf/draco_decoder_gltf.wasm', import.meta.url);
  return create({ locateFile: () => url.href });
}

/** Gives every Draco-compressed primitive plain buffer views, in place. */
export async function decodeDraco(gltf: Gltf): Promise<void> {
  for (const primitive of gltf.json.meshes.flatMap((mesh) => mesh.primitives)) {
    const packed = primitive.extensions?.KHR_draco_mesh_compression;
    if (!packed) continue;
    loading ??= loadDecoder();
    const draco = await loading;
    const bytes = at(gltf.views, packed.bufferView, 'bufferViews');
    const decoder = new draco.Decoder();
    const buffer = new draco.DecoderBuffer();
    const mesh = new draco.Mesh();
    try {
      buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
      if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) throw damaged();
      storeMesh(gltf, primitive, packed.attributes, { draco, decoder, mesh });
    } finally {
      for (const object of [mesh, buffer, decoder]) draco.destroy(object);
    }
    delete primitive.extensions?.KHR_draco_mesh_compression;
  }
}

function storeMesh(
  gltf: Gltf,
  primitive: GltfPrimitive,
  attributeIds: Record<string, number>,
  { draco, decoder, mesh }: { draco: DecoderModule; decoder: Decoder; mesh: Mesh },
): void {
  const { accessors } = gltf.json;
  const extract = (byteLength: number, write: (pointer: number) => void): number => {
    const pointer = draco._malloc(byteLength);
    write(pointer);
    const view = addView(gltf, draco.HEAPU8.slice(pointer, pointer + byteLength));
    draco._free(pointer);
    return view;
  };

  const count = mesh.num_points();
  for (const [semantic, id] of Object.entries(attributeIds)) {
    if (!Object.hasOwn(primitive.attributes, semantic)) continue;
    const accessor = at(accessors, primitive.attributes[semantic], 'accessors');
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    const width = COMPONENTS[accessor.type];
    if (attribute.num_components() !== width) throw damaged();
    const size = count * width * COMPONENT_TYPES[accessor.componentType].bytes;
    const type = draco[DATA_TYPES[accessor.componentType]];
    const bufferView = extract(size, (pointer) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, size, pointer),
    );
    primitive.attributes[semantic] =
      accessors.push({ ...accessor, bufferView, byteOffset: 0, count }) - 1;
  }

  const corners = 3 * mesh.num_faces();
  const bufferView = extract(4 * corners, (pointer) =>
    decoder.GetTrianglesUInt32Array(mesh, 4 * corners, pointer),
  );
  primitive.indices =
    accessors.push({ bufferView, componentType: 5125, count: corners, type: 'SCALAR' }) - 1;
  primitive.mode = undefined;
}

function damaged(): InputError {
  return new InputError('damaged', text`Its Draco-compressed mesh is damaged.`);
}
