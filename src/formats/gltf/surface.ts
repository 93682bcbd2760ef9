import type { Warning } from '../../base/problem';
import type { ReadContext } from '../asset';
import type { GltfSurface } from '../surface';
import { checkedAccessor } from './accessors';
import { writeGlb } from './container';
import { decodeDraco } from './draco';
import { embedImages } from './images';
import { at, type Gltf } from './schema';

const DECODED = [
  'EXT_meshopt_compression',
  'KHR_meshopt_compression',
  'KHR_draco_mesh_compression',
];

/**
 * Packs the model as a GLB that needs no other file and no decoder. Animations are left out. It
 * modifies `gltf`, so call it last.
 */
export async function buildSurface(
  gltf: Gltf,
  context: ReadContext,
): Promise<{ surface: GltfSurface; warnings: Warning[] }> {
  const { json } = gltf;
  await decodeDraco(gltf);
  const warnings = await embedImages(gltf, context);
  json.animations = [];
  json.extensionsUsed = json.extensionsUsed.filter((name) => !DECODED.includes(name));
  json.extensionsRequired = json.extensionsRequired.filter(
    (name) => !DECODED.includes(name) && name !== 'KHR_texture_basisu',
  );
  ensureScene(gltf);
  dropUnusedAccessors(gltf);
  dropUnusedViews(gltf);
  return { surface: { kind: 'gltf', glb: writeGlb(gltf) }, warnings };
}

/** A file with no scene is valid, but loaders show nothing of it. */
function ensureScene({ json }: Gltf): void {
  const children = new Set(json.nodes.flatMap((node) => node.children ?? []));
  const roots = [...json.nodes.keys()].filter((node) => !children.has(node));
  if (json.scenes.length === 0) json.scenes.push({ nodes: roots });
  json.scene ??= 0;
  at(json.scenes, json.scene, 'scenes');
  for (const scene of json.scenes) {
    for (const node of scene.nodes ?? []) at(json.nodes, node, 'nodes');
    scene.nodes = scene.nodes?.filter((node) => !children.has(node));
  }
}

/** Renumbers the items of a list, in the order in which they are first asked for. */
function createRenumbering(): { renumber(old: number): number; kept(): number[] } {
  const numbers = new Map<number, number>();
  return {
    renumber(old) {
      const number = numbers.get(old) ?? numbers.size;
      numbers.set(old, number);
      return number;
    },
    kept: () => [...numbers.keys()],
  };
}

function dropUnusedAccessors(gltf: Gltf): void {
  const { json } = gltf;
  const { renumber, kept } = createRenumbering();
  const renumberAll = (attributes: Record<string, unknown> = {}): void => {
    for (const [semantic, old] of Object.entries(attributes)) {
      attributes[semantic] = typeof old === 'number' && old >= 0 ? renumber(old) : undefined;
    }
  };
  for (const primitive of json.meshes.flatMap((mesh) => mesh.primitives)) {
    for (const attributes of [primitive.attributes, ...(primitive.targets ?? [])]) {
      renumberAll(attributes);
    }
    if (primitive.indices !== undefined) primitive.indices = renumber(primitive.indices);
  }
  for (const skin of json.skins) {
    const old = skin.inverseBindMatrices;
    if (old !== undefined) skin.inverseBindMatrices = renumber(old);
  }
  for (const node of json.nodes) renumberAll(node.extensions?.EXT_mesh_gpu_instancing?.attributes);
  json.accessors = kept().map((old) => checkedAccessor(gltf, old));
}

function dropUnusedViews(gltf: Gltf): void {
  const { json } = gltf;
  const { renumber, kept } = createRenumbering();
  const sparse = json.accessors.flatMap((a) =>
    a.sparse ? [a.sparse.indices, a.sparse.values] : [],
  );
  for (const user of [...json.accessors, ...sparse, ...json.images]) {
    if (user.bufferView !== undefined) user.bufferView = renumber(user.bufferView);
  }
  gltf.views = kept().map((old) => gltf.views[old]);
  json.bufferViews = kept().map((old) => json.bufferViews[old]);
}
