import { Format } from '@gltf-transform/core';
import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import type { Warning } from '../../../base/problem';
import type { Clip } from '../../../rig/clip';
import type { Rig } from '../../../rig/rig';
import type { Asset } from '../../asset';
import { creditLine } from '../../credit-line';
import type { MeshSurface, Surface } from '../../surface';
import { TextWriter } from '../../text-writer';
import { type GltfJson, parseGltfJson } from '../schema';
import { addAnimation, animatedHosts } from './animation';
import { modelFromGlb, refuseDamage } from './from-glb';
import { modelFromMeshes } from './from-meshes';
import { dropUnused, type GltfModel, io, setRestPose } from './model';
import { repairModel } from './repair';
import { arrangeScene, ensureSkeleton, joinRootBone, stripMeshes } from './scene';

interface GltfOptions {
  /** GLB, or else a .gltf with its data embedded. */
  binary: boolean;
  animationOnly: boolean;
  /** EXT_meshopt_compression, which is lossless. */
  compress?: boolean;
}

const NO_MESHES: MeshSurface = { kind: 'mesh', meshes: [], materials: [], images: [] };

/**
 * Writes a character and clips as one self-contained file, whose node i is the rig's node i.
 * Morph tracks are written for morph targets only, so expressions must be resolved first.
 */
export async function writeGltf(
  { rig, surface, credits }: Pick<Asset, 'rig' | 'surface' | 'credits'>,
  clips: Clip[],
  { binary, animationOnly, compress = false }: GltfOptions,
): Promise<{ bytes: Uint8Array; warnings: Warning[] }> {
  const warnings: Warning[] = [];
  const model = animationOnly
    ? await buildBareModel(rig, surface)
    : await buildModel(rig, surface, warnings);
  if (animationOnly) stripMeshes(model, animatedHosts(model, clips));
  if (animationOnly || surface?.kind !== 'gltf') ensureSkeleton(model, rig);
  arrangeScene(model, rig);
  repairModel(model.document);
  for (const clip of clips) addAnimation(model, rig, clip, compress);
  dropUnused(model.document);
  if (compress) await useMeshopt(model);

  const asset = model.document.getRoot().getAsset();
  asset.generator = 'Kasane';
  asset.copyright = creditLine(credits);
  const writing = binary ? io.writeBinary(model.document) : writeText(model);
  // Running out of memory is a `RangeError`, and no fault of the model's.
  const bytes = await writing.catch((error) =>
    surface?.kind === 'gltf' && error instanceof TypeError
      ? refuseDamage(error)
      : Promise.reject(error),
  );
  return { bytes, warnings };
}

async function useMeshopt({ document }: GltfModel): Promise<void> {
  const { MeshoptEncoder } = await import('meshoptimizer/encoder');
  await MeshoptEncoder.ready;
  io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
  // Despite its name, this method is lossless. FILTER rounds values, regardless of our tolerance.
  const method = EXTMeshoptCompression.EncoderMethod.QUANTIZE;
  document.createExtension(EXTMeshoptCompression).setRequired(true).setEncoderOptions({ method });
}

/** The JSON of the character as `writeGltf` writes it, and the morphs of each of its mesh nodes. */
export async function describeExport(
  rig: Rig,
  surface: MeshSurface | undefined,
): Promise<{ json: GltfJson; morphsByMeshNode: Map<number, number[]> }> {
  const model = await buildBareModel(rig, surface);
  ensureSkeleton(model, rig);
  arrangeScene(model, rig);
  const { json } = await io.writeJSON(model.document);
  const nodes = model.document.getRoot().listNodes();
  const hosts = new Map(model.morphHosts.map(({ node, morphs }) => [nodes.indexOf(node), morphs]));
  return { json: parseGltfJson(json), morphsByMeshNode: hosts };
}

/** The character at rest as a glTF document, in its file's own space. */
export async function buildModel(
  rig: Rig,
  surface: Surface | undefined,
  warnings: Warning[],
): Promise<GltfModel> {
  const model =
    surface?.kind === 'gltf'
      ? await modelFromGlb(surface.glb, rig, warnings)
      : modelFromMeshes(surface ?? NO_MESHES, rig, warnings);
  setRestPose(model, rig);
  joinRootBone(model, rig);
  for (const { node, morphs } of model.morphHosts) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      for (const [i, target] of primitive.listTargets().entries()) {
        target.setName(rig.morphs[morphs[i]].name);
      }
    }
  }
  return model;
}

/** The model without materials, so that no texture is converted or reported missing. */
export function buildBareModel(rig: Rig, surface: Surface | undefined): Promise<GltfModel> {
  return buildModel(rig, surface?.kind === 'mesh' ? { ...surface, materials: [] } : surface, []);
}

const DATA_MARK = '<data>';
/** A multiple of 3, so that only the last piece is padded. */
const BASE64_BYTES = 3 * 4096;

async function writeText({ document }: GltfModel): Promise<Uint8Array> {
  const { json, resources } = await io.writeJSON(document, { format: Format.GLB });
  const [bytes] = Object.values(resources);
  const [buffer] = json.buffers ?? [];
  if (!buffer) return new TextEncoder().encode(JSON.stringify(json));
  // The data can be hundreds of megabytes, so it goes into its place without being a string whole.
  buffer.uri = `data:application/octet-stream;base64,${DATA_MARK}`;
  const source = JSON.stringify(json);
  const at = source.indexOf(DATA_MARK, source.indexOf(`"buffers":${JSON.stringify(json.buffers)}`));
  const file = new TextWriter(3 * source.length + 4 * Math.ceil(bytes.length / 3));
  file.write(source.slice(0, at));
  for (let start = 0; start < bytes.length; start += BASE64_BYTES)
    file.write(
      btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + BASE64_BYTES))),
    );
  file.write(source.slice(at + DATA_MARK.length));
  return file.bytes;
}
