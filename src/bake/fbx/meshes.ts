import type { Node } from '@gltf-transform/core';
import { Matrix3, Matrix4, Vector3 } from 'three';
import type { FbxMesh, FbxShape } from '../../formats/fbx/write/scene';
import type { GltfModel } from '../../formats/gltf/write/model';
import type { Rig } from '../../rig/rig';
import { createNamer, toObjectName } from '../names';
import { attribute, forEachVertex, joinPatches, type Patch, patchesOf } from './geometry';
import type { MaterialConverter } from './materials';

/** One mesh of a model, in its own space. Nodes and morphs are those of the model's rig. */
export interface SourceMesh {
  name: string;
  /** The node that holds it, or -1. */
  node: number;
  patches: Patch[];
  /** The joints that move any of its vertices. */
  joints: SourceJoint[];
  /** The morph of each of its targets. */
  morphs: number[];
}

interface SourceJoint {
  node: number;
  inverseBind: Matrix4;
  vertices: number[];
  weights: number[];
}

/** The meshes that a model shows. Its weights must have been repaired. */
export function listMeshes({ document, nodes, morphHosts }: GltfModel): SourceMesh[] {
  const root = document.getRoot();
  const hidden = new Set<Node>();
  for (const scene of root.listScenes()) scene.traverse((node) => hidden.add(node));
  root.getDefaultScene()?.traverse((node) => hidden.delete(node));
  const indices = new Map<Node | null, number>(nodes.map((node, index) => [node, index]));
  // A node that the rig lacks was added to hold a mesh or a repeated joint, where its parent is.
  const indexOf = (node: Node): number =>
    indices.get(node) ?? indices.get(node.getParentNode()) ?? -1;
  return root.listNodes().flatMap((holder): SourceMesh[] => {
    const mesh = holder.getMesh();
    const patches = mesh && !hidden.has(holder) ? patchesOf(mesh.listPrimitives()) : [];
    if (!mesh || patches.length === 0) return [];
    return [
      {
        name: mesh.getName() || 'Mesh',
        node: indexOf(holder),
        patches,
        joints: readJoints(holder, patches, indexOf),
        morphs: morphHosts.find(({ node }) => node === holder)?.morphs ?? [],
      },
    ];
  });
}

function readJoints(
  holder: Node,
  patches: Patch[],
  indexOf: (node: Node) => number,
): SourceJoint[] {
  const skin = holder.getSkin();
  if (!skin) return [];
  const binds = skin.getInverseBindMatrices();
  const joints = skin.listJoints().map((joint, i): SourceJoint => {
    const inverseBind = new Matrix4();
    if (binds && i < binds.getCount()) inverseBind.fromArray(binds.getElement(i, []));
    return { node: indexOf(joint), inverseBind, vertices: [], weights: [] };
  });
  const hasSet = (set: number): boolean =>
    patches.some(({ primitive }) => primitive.getAttribute(`JOINTS_${set}`));
  for (let set = 0; hasSet(set); set++) {
    const slots: number[][] = [];
    forEachVertex(patches, attribute(`JOINTS_${set}`), (four, vertex) => {
      slots[vertex] = [...four];
    });
    forEachVertex(patches, attribute(`WEIGHTS_${set}`), (four, vertex) => {
      for (const [k, weight] of four.entries()) {
        if (weight === 0) continue;
        joints[slots[vertex][k]].vertices.push(vertex);
        joints[slots[vertex][k]].weights.push(weight);
      }
    });
  }
  return joints.filter(({ vertices }) => vertices.length > 0);
}

/** A mesh transformed by `matrix`, with its materials and shapes but no skin. */
export function convertMesh(
  source: SourceMesh,
  rig: Rig,
  matrix: Matrix4,
  converter: MaterialConverter,
): FbxMesh {
  const { patches } = source;
  const used = patches.map(({ primitive }) => converter.convert(primitive.getMaterial()));
  const materials = [...new Set(used)];
  const slots = patches.flatMap(({ corners }, i) =>
    new Array<number>(corners.length / 3).fill(materials.indexOf(used[i])),
  );
  const [offset, linear] = [new Vector3(), new Matrix3().setFromMatrix4(matrix)];
  const shapes = emptyShapes(source, rig);
  for (const [target, { vertices, offsets }] of shapes.entries()) {
    forEachVertex(
      patches,
      (primitive) => primitive.listTargets()[target]?.getAttribute('POSITION'),
      (element, vertex) => {
        if (offset.fromArray(element).lengthSq() === 0) return;
        vertices.push(vertex);
        offsets.push(...offset.applyMatrix3(linear));
      },
    );
    if (vertices.length > 0) continue;
    // Readers drop a shape with no vertices, and its curves with it.
    vertices.push(0);
    offsets.push(0, 0, 0);
  }
  const geometry = joinPatches(patches, matrix);
  return { ...geometry, materials, slots: Int32Array.from(slots), clusters: [], shapes };
}

/** The size of a carrier's triangle, and how far its shapes move it, in centimetres. */
const SPECK = 0.1;

/** FBX can key a shape only on a mesh. This is the least mesh that has a source's `morphs`. */
export function createCarrier(source: SourceMesh, rig: Rig, morphs: Set<number>): FbxMesh {
  const shapes = emptyShapes(source, rig)
    .filter(({ morph }) => morphs.has(morph))
    .map((shape) => ({ ...shape, vertices: [0], offsets: [0, 0, SPECK] }));
  return {
    positions: Float64Array.of(0, 0, 0, SPECK, 0, 0, 0, SPECK, 0),
    triangles: Int32Array.of(0, 1, 2),
    materials: [],
    slots: new Int32Array(),
    clusters: [],
    shapes,
    isCarrier: true,
  };
}

function emptyShapes({ morphs }: SourceMesh, rig: Rig): FbxShape[] {
  const nameOf = createNamer('_');
  return morphs.map((morph) => {
    const { name, rest = 0 } = rig.morphs[morph];
    const unique = nameOf(toObjectName(name) || `shape${morph + 1}`);
    return { name: unique, morph, restWeight: rest, vertices: [], offsets: [] };
  });
}
