import { GLB_BUFFER, type GLTF } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { InputError, messageOf, type Warning, warning } from '../../../base/problem';
import { listNames, text } from '../../../base/text';
import type { Rig } from '../../../rig/rig';
import { readContainer } from '../container';
import { morphsByNode } from '../nodes';
import { type GltfModel, io } from './model';

const KNOWN = new Set<string>(ALL_EXTENSIONS.map((extension) => extension.EXTENSION_NAME));

/** The model of a `GltfSurface` as plain glTF, less the extensions unknown to the writer. */
export async function modelFromGlb(
  glb: Uint8Array,
  rig: Rig,
  warnings: Warning[],
): Promise<GltfModel> {
  const { json, bin = new Uint8Array() } = readContainer(glb);
  const lost = json.extensionsUsed.filter((name) => !KNOWN.has(name));
  warnings.push(...describeLost(lost, rig));
  json.asset.version = '2.0';
  json.extensionsRequired = json.extensionsRequired.filter((name) => KNOWN.has(name));
  const resources = { [GLB_BUFFER]: bin as Uint8Array<ArrayBuffer> };
  const document = await io.readJSON({ json: json as GLTF.IGLTF, resources }).catch(refuseDamage);

  const nodes = document.getRoot().listNodes();
  // A root node may have been added to the rig, after the file's own.
  for (const { name } of rig.nodes.slice(nodes.length)) {
    const added = document.createNode(name);
    for (const [child, { parent }] of rig.nodes.entries()) {
      if (parent === nodes.length) added.addChild(nodes[child]);
    }
    nodes.push(added);
  }
  const morphHosts = [...morphsByNode(rig.morphs)].map(([node, morphs]) => ({
    node: nodes[node],
    morphs,
  }));
  return { document, nodes, morphHosts };
}

/** Our reader passes materials, cameras and extensions through unchecked, and glTF Transform trips on them. */
export function refuseDamage(error: unknown): never {
  const what = text`A material, camera or extension of the model is damaged (${messageOf(error)}).`;
  throw new InputError('damaged', what);
}

function describeLost(extensions: string[], rig: Rig): Warning[] {
  const others = extensions.filter((name) => !rig.vrm || !name.startsWith('VRM'));
  const vrm = text`The export is plain glTF, not VRM: toon shading and spring settings are left out.`;
  const rest = text`These glTF extensions of the model are left out: ${listNames(others)}.`;
  return [
    ...(rig.vrm ? [warning('vrm-not-carried', vrm)] : []),
    ...(others.length > 0 ? [warning('extensions-not-carried', rest)] : []),
  ];
}
