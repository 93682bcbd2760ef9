import {
  type Accessor,
  type Document,
  Logger,
  Mesh,
  type Node,
  type TypedArray,
  WebIO,
} from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import type { Rig } from '../../../rig/rig';

/** A character as a glTF document, ready to take animations. */
export interface GltfModel {
  document: Document;
  /** The document's node for each of the rig's. */
  nodes: Node[];
  morphHosts: MorphHost[];
}

/** A mesh node, and the rig's morph for each of its targets. */
export interface MorphHost {
  node: Node;
  morphs: number[];
}

/** Used on bytes only, so it never fetches, and works in Node too. */
export const io = new WebIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(ALL_EXTENSIONS);

export function addAccessor(
  document: Document,
  type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4' | 'MAT4',
  array: ArrayBufferView,
): Accessor {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document
    .createAccessor()
    .setType(type)
    .setArray(array as TypedArray)
    .setBuffer(buffer);
}

/** Gives the model's nodes the rig's rest pose, whose rotations have unit length. */
export function setRestPose({ nodes }: GltfModel, rig: Rig): void {
  for (const [i, { position, rotation, scale }] of rig.nodes.entries()) {
    nodes[i]
      .setTranslation([...position])
      .setRotation([...rotation])
      .setScale([...scale]);
  }
}

/** Removes whatever only the document's root refers to, dependents before their dependencies. */
export function dropUnused(document: Document): void {
  const root = document.getRoot();
  const lists = [
    root.listMeshes(),
    root.listMaterials(),
    root.listTextures(),
    root.listAccessors(),
  ];
  for (const property of lists.flat()) {
    if (property.listParents().some((parent) => parent !== root)) continue;
    // A mesh's primitives would outlive it, and keep its vertices and materials in the file.
    for (const primitive of property instanceof Mesh ? property.listPrimitives() : []) {
      if (primitive.listParents().length > 1) continue;
      for (const target of primitive.listTargets()) target.dispose();
      primitive.dispose();
    }
    property.dispose();
  }
}
