import {
  type Accessor,
  Document,
  type Material,
  type Node,
  type Primitive,
  type Skin,
} from '@gltf-transform/core';
import type { Warning } from '../../../base/problem';
import type { Rig } from '../../../rig/rig';
import type { Mesh, MeshMorph, Skin as MeshSkin, MeshSurface } from '../../surface';
import { createMaterials } from './materials';
import { addAccessor, type GltfModel } from './model';

/** A morph target that moves fewer of a primitive's vertices than this is stored sparsely. */
const SPARSE_SHARE = 0.4;

/** The model of a rig and its `MeshSurface`. Each run of one material becomes a primitive. */
export function modelFromMeshes(surface: MeshSurface, rig: Rig, warnings: Warning[]): GltfModel {
  const document = new Document();
  const nodes = rig.nodes.map(({ name }) => document.createNode(name));
  for (const [i, { parent }] of rig.nodes.entries()) nodes[parent]?.addChild(nodes[i]);
  const model: GltfModel = { document, nodes, morphHosts: [] };
  const materials = createMaterials(document, surface, warnings);
  const joints = new Set([
    ...rig.bones,
    ...surface.meshes.flatMap(({ skin }) => skin?.nodes ?? []),
  ]);

  for (const mesh of surface.meshes) {
    const groups = mesh.groups.filter(({ count }) => count >= 3);
    if (groups.length === 0) continue;
    const morphs = [...new Set(mesh.morphs.filter(movesVertices).map(({ morph }) => morph))];
    const written = document.createMesh(mesh.name);
    for (const { start, count, material } of groups) {
      const submesh = extractSubmesh(
        mesh.indices.subarray(start, start + count - (count % 3)),
        mesh,
      );
      const primitive = createPrimitive(document, mesh, submesh, materials[material]);
      addTargets(document, primitive, mesh, submesh, morphs, rig);
      written.addPrimitive(primitive);
    }
    const node = holderOf(model, mesh, joints.has(mesh.node)).setMesh(written);
    node.setSkin(mesh.skin ? createSkin(model, mesh.skin) : null);
    if (morphs.length > 0) {
      written.setWeights(morphs.map((morph) => rig.morphs[morph].rest ?? 0));
      model.morphHosts.push({ node, morphs });
    }
  }
  return model;
}

function movesVertices({ attribute, vertices }: MeshMorph): boolean {
  return attribute === 'position' && vertices.length > 0;
}

/** The node to hold a mesh: its own if that is free, or else a new child of it. */
function holderOf({ document, nodes }: GltfModel, mesh: Mesh, isJoint: boolean): Node {
  const own: Node | undefined = nodes[mesh.node];
  if (own && !isJoint && !own.getMesh()) return own;
  // Of two nodes with one name, loaders rename the later one, which could be a bone.
  const isTaken = nodes.some((node) => node.getName() === mesh.name);
  const holder = document.createNode(isTaken ? `${mesh.name}_mesh` : mesh.name);
  own?.addChild(holder);
  return holder;
}

/** glTF lists a joint only once, so a node that is bound twice gets a child for the repeat. */
function createSkin({ document, nodes }: GltfModel, from: MeshSkin): Skin {
  const skin = document.createSkin();
  const used = new Set<number>();
  for (const node of from.nodes) {
    const joint = used.has(node)
      ? document.createNode(`${nodes[node].getName()}_bind`)
      : nodes[node];
    if (used.has(node)) nodes[node].addChild(joint);
    used.add(node);
    skin.addJoint(joint);
  }
  return skin.setInverseBindMatrices(addAccessor(document, 'MAT4', from.inverseBinds.slice()));
}

/** Some of a mesh's triangles, with only the vertices that they use. */
interface Submesh {
  indices: Uint32Array;
  /** The mesh's vertex for each vertex of the submesh. */
  vertices: number[];
  /** The submesh's vertex for each vertex of the mesh, or -1. */
  local: Int32Array;
}

function extractSubmesh(triangles: Uint32Array, mesh: Mesh): Submesh {
  const local = new Int32Array(mesh.positions.length / 3).fill(-1);
  const vertices: number[] = [];
  const indices = triangles.map((vertex) => {
    if (local[vertex] < 0) local[vertex] = vertices.push(vertex) - 1;
    return local[vertex];
  });
  return { indices, vertices, local };
}

function createPrimitive(
  document: Document,
  mesh: Mesh,
  { indices, vertices }: Submesh,
  material: Material | undefined,
): Primitive {
  const gather = (from: Float32Array | Uint16Array, width: 2 | 3 | 4): Accessor => {
    const out = new (from instanceof Uint16Array ? Uint16Array : Float32Array)(
      width * vertices.length,
    );
    for (let i = 0; i < vertices.length; i++) {
      for (let k = 0; k < width; k++) out[width * i + k] = from[width * vertices[i] + k];
    }
    return addAccessor(document, `VEC${width}`, out);
  };
  const packed = vertices.length < 2 ** 16 ? new Uint16Array(indices) : indices;
  const primitive = document
    .createPrimitive()
    .setMaterial(material ?? null)
    .setIndices(addAccessor(document, 'SCALAR', packed))
    .setAttribute('POSITION', gather(mesh.positions, 3))
    .setAttribute('NORMAL', gather(mesh.normals, 3));
  if (mesh.uvs) primitive.setAttribute('TEXCOORD_0', gather(mesh.uvs, 2));
  if (mesh.colors) primitive.setAttribute('COLOR_0', gather(mesh.colors, 3));
  if (mesh.skin) {
    primitive.setAttribute('JOINTS_0', gather(mesh.skin.joints, 4));
    primitive.setAttribute('WEIGHTS_0', gather(mesh.skin.weights, 4));
  }
  return primitive;
}

/** Every primitive needs every target. Targets that do not move it share one accessor of zeros. */
function addTargets(
  document: Document,
  primitive: Primitive,
  mesh: Mesh,
  { vertices, local }: Submesh,
  morphs: number[],
  rig: Rig,
): void {
  let zeros: Accessor | undefined;
  const createOffsets = (morph: number): Accessor => {
    const sources = mesh.morphs.filter((source) => source.morph === morph && movesVertices(source));
    const moved = sources.reduce(
      (sum, s) => sum + s.vertices.filter((v) => local[v] >= 0).length,
      0,
    );
    if (moved === 0 && zeros) return zeros;
    const offsets = new Float32Array(3 * vertices.length);
    for (const source of sources) {
      for (const [i, vertex] of source.vertices.entries()) {
        if (local[vertex] < 0) continue;
        for (let k = 0; k < 3; k++) offsets[3 * local[vertex] + k] += source.offsets[3 * i + k];
      }
    }
    const accessor = addAccessor(document, 'VEC3', offsets).setSparse(
      moved < SPARSE_SHARE * vertices.length,
    );
    if (moved === 0) zeros = accessor;
    return accessor;
  };
  for (const morph of morphs) {
    const target = document.createPrimitiveTarget(rig.morphs[morph].name);
    primitive.addTarget(target.setAttribute('POSITION', createOffsets(morph)));
  }
}
