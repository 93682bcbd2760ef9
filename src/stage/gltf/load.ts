import { Color, LoadingManager, type Object3D, type Texture } from 'three';
import {
  type GLTF,
  GLTFLoader,
  type GLTFLoaderPlugin,
  type GLTFParser,
} from 'three/addons/loaders/GLTFLoader.js';
import type { Warning } from '../../base/problem';
import { readChunks } from '../../formats/gltf/chunks';
import { PALETTE } from '../palette';
import { type DecodedImage, loadPicture } from '../textures';
import { createPacer, yieldToPage } from '../yield';

/** The parts of a glTF document that are changed before three.js builds it. */
interface Json {
  scene: number;
  scenes: unknown[];
  extensionsRequired?: string[];
  nodes?: { camera?: number; extras?: unknown; extensions?: Extensions }[];
  meshes?: { primitives: { material?: number }[] }[];
  materials?: unknown[];
  textures?: { source?: number; extensions?: Record<string, { source?: number }> }[];
  bufferViews?: { byteOffset: number; byteLength: number }[];
  images?: { name?: string; bufferView?: number }[];
}

type Extensions = Record<string, unknown>;

/** A loader that builds a model's meshes and materials, and can reach nothing outside the file. */
export function createLoader(warnings: Warning[]): GLTFLoader {
  const manager = new LoadingManager().setURLModifier((url) =>
    url.startsWith('data:') ? url : 'data:,',
  );
  return new GLTFLoader(manager).register((parser) => {
    keepOnlyTheModel(parser.json);
    addDefaultMaterial(parser.json);
    decodeImagesInPlace(parser, warnings);
    // The loader has just parsed the JSON, so yield before it builds anything.
    return { name: 'KASANE_model', beforeRoot: yieldToPage };
  });
}

/** Builds a surface's GLB, and returns the object made for each of its nodes. */
export async function parseGlb(
  loader: GLTFLoader,
  glb: Uint8Array,
): Promise<{ gltf: GLTF; nodes: Object3D[] }> {
  const { json = glb, bin = new Uint8Array() } = readChunks(glb) ?? {};
  loader.register((parser) => readViewsInSteps(parser.json, bin));
  await yieldToPage();
  const gltf = await loader.parseAsync(new TextDecoder().decode(json), '');
  return { gltf, nodes: await gltf.parser.getDependencies('node') };
}

/** Given the GLB itself, three.js would copy its whole body in one task, and its views in another. */
function readViewsInSteps({ bufferViews = [] }: Json, body: Uint8Array): GLTFLoaderPlugin {
  const pace = createPacer();
  let last: Promise<unknown> = Promise.resolve();
  return {
    name: 'KASANE_views',
    loadBufferView(index) {
      const { byteOffset, byteLength } = bufferViews[index];
      const view = last
        .then(pace)
        .then(() => body.slice(byteOffset, byteOffset + byteLength).buffer);
      last = view;
      return view;
    },
  };
}

function keepOnlyTheModel(json: Json): void {
  const { nodes = [], textures = [] } = json;
  // three.js copies a node that several scenes list, and a copy would not be posed.
  json.scenes = [json.scenes[json.scene]];
  json.scene = 0;
  json.extensionsRequired = [];
  for (const node of nodes) {
    node.camera = undefined;
    node.extras = undefined;
    if (node.extensions) node.extensions.KHR_lights_punctual = undefined;
  }
  for (const texture of textures) {
    texture.source ??= Object.values(texture.extensions ?? {}).find((e) => 'source' in e)?.source;
    texture.extensions = undefined;
  }
}

/** glTF's default material is white metal, which shows no form. */
function addDefaultMaterial(json: Json): void {
  const { meshes = [], materials = [] } = json;
  const bare = meshes.flatMap((mesh) => mesh.primitives).filter((p) => p.material === undefined);
  if (bare.length === 0) return;
  for (const primitive of bare) primitive.material = materials.length;
  const baseColorFactor = [...new Color(PALETTE.clay).toArray(), 1];
  const clay = { baseColorFactor, metallicFactor: 0, roughnessFactor: 0.8 };
  json.materials = [...materials, { pbrMetallicRoughness: clay }];
}

/** three.js fetches each image from a URL, and drops one that fails without telling its caller. */
function decodeImagesInPlace(parser: GLTFParser, warnings: Warning[]): void {
  const { images = [] }: Json = parser.json;
  const pictures = new Map<number, Promise<DecodedImage | undefined>>();
  const load = async (index: number): Promise<DecodedImage | undefined> => {
    const { name, bufferView } = images[index];
    await yieldToPage();
    const buffer: ArrayBuffer | undefined =
      bufferView === undefined ? undefined : await parser.getDependency('bufferView', bufferView);
    const bytes = buffer && new Uint8Array(buffer);
    return loadPicture({ name: name || `images[${index}]`, bytes }, warnings);
  };
  parser.loadImageSource = async (index): Promise<Texture> => {
    if (!pictures.has(index)) pictures.set(index, load(index));
    const picture = await pictures.get(index);
    // The parser answers a rejection by leaving the material without that map.
    if (!picture) throw new Error(`Image ${index} is unavailable.`);
    return picture.texture.clone();
  };
}
