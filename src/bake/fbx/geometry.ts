import { type Accessor, Primitive } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import { Matrix3, type Matrix4, Vector2, Vector3 } from 'three';
import type { FbxMesh } from '../../formats/fbx/write/scene';
import { toSrgb } from './materials';

/** The triangles of a glTF primitive, and the vertices that they use. */
export interface Patch {
  primitive: Primitive;
  /** Three for each triangle, indexing `vertices`. */
  corners: number[];
  /** The primitive's own index of each. A VRM's primitives often share one long list. */
  vertices: number[];
}

/** The primitives that show any triangles. */
export function patchesOf(primitives: Primitive[]): Patch[] {
  const patches = primitives.filter(isVisible).map((primitive): Patch => {
    const local = new Map<number, number>();
    const corners = cornersOf(primitive).map((vertex) => {
      if (!local.has(vertex)) local.set(vertex, local.size);
      return local.get(vertex) ?? 0;
    });
    return { primitive, corners, vertices: [...local.keys()] };
  });
  return patches.filter(({ corners }) => corners.length > 0);
}

/** MMD models hide spare parts behind an opacity of 0, which importers may take for 1. */
function isVisible(primitive: Primitive): boolean {
  const material = primitive.getMaterial();
  return !material || material.getAlphaMode() === 'OPAQUE' || material.getAlpha() > 0;
}

/** Lists triangles, strips and fans alike. Triangles with a repeated or missing vertex are dropped. */
function cornersOf(primitive: Primitive): number[] {
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const indices = primitive.getIndices()?.getArray() ?? [...new Array(count).keys()];
  const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
  const mode = primitive.getMode();
  if (![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(mode)) return [];
  const corners: number[] = [];
  for (let at = 0; at + 2 < indices.length; at += mode === TRIANGLES ? 3 : 1) {
    const swap = mode === TRIANGLE_STRIP ? at % 2 : 0;
    const a = indices[mode === TRIANGLE_FAN ? 0 : at];
    const [b, c] = [indices[at + 1 + swap], indices[at + 2 - swap]];
    if (a !== b && b !== c && c !== a && Math.max(a, b, c) < count) corners.push(a, b, c);
  }
  return corners;
}

/** Visits each vertex of the patches that have an accessor, with its number among them all. */
export function forEachVertex(
  patches: Patch[],
  accessorOf: (primitive: Primitive) => Accessor | null | undefined,
  visit: (element: number[], vertex: number, primitive: Primitive) => void,
): void {
  let first = 0;
  for (const { primitive, vertices } of patches) {
    const accessor = accessorOf(primitive);
    const element: number[] = [];
    for (let i = 0; accessor && i < vertices.length; i++)
      visit(accessor.getElement(vertices[i], element), first + i, primitive);
    first += vertices.length;
  }
}

export const attribute = (name: string) => (primitive: Primitive) => primitive.getAttribute(name);

export function countVertices(patches: Patch[]): number {
  return patches.reduce((sum, { vertices }) => sum + vertices.length, 0);
}

type Geometry = Pick<FbxMesh, 'positions' | 'normals' | 'uvs' | 'colors' | 'triangles'>;

/** Joins patches into one mesh, and transforms it by `matrix`. */
export function joinPatches(patches: Patch[], matrix: Matrix4): Geometry {
  const count = countVertices(patches);
  const primitives = patches.map(({ primitive }) => primitive);
  const geometry: Geometry = {
    positions: new Float64Array(3 * count),
    // Without any, importers work them out.
    normals: primitives.every(attribute('NORMAL')) ? new Float64Array(3 * count) : undefined,
    uvs: primitives.some(uvsOf) ? new Float64Array(2 * count) : undefined,
    colors: primitives.some(attribute('COLOR_0')) ? new Float64Array(4 * count).fill(1) : undefined,
    triangles: joinCorners(patches, matrix.determinant() < 0),
  };
  const { positions, normals, uvs, colors } = geometry;
  const [vector, uv, turn] = [new Vector3(), new Vector2(), new Matrix3().getNormalMatrix(matrix)];
  forEachVertex(patches, attribute('POSITION'), (point, vertex) => {
    positions.set(vector.fromArray(point).applyMatrix4(matrix).toArray(), 3 * vertex);
  });
  forEachVertex(patches, attribute('NORMAL'), (normal, vertex) => {
    normals?.set(vector.fromArray(normal).applyNormalMatrix(turn).toArray(), 3 * vertex);
  });
  const tilings = new Map(primitives.map((primitive) => [primitive, tilingOf(primitive)]));
  forEachVertex(patches, uvsOf, (point, vertex, primitive) => {
    uv.fromArray(point).applyMatrix3(tilings.get(primitive) ?? new Matrix3());
    uvs?.set([uv.x, 1 - uv.y], 2 * vertex);
  });
  forEachVertex(patches, attribute('COLOR_0'), (color, vertex) => {
    colors?.set([...toSrgb(color), color[3] ?? 1], 4 * vertex);
  });
  return geometry;
}

function joinCorners(patches: Patch[], isMirrored: boolean): Int32Array {
  let first = 0;
  const lists = patches.map(({ corners, vertices }) => {
    const joined = corners.map((corner) => first + corner);
    first += vertices.length;
    return isMirrored ? joined.reverse() : joined;
  });
  return Int32Array.from(lists.flat());
}

function colorMapOf(primitive: Primitive): { set: number; transform?: Transform | null } {
  const info = primitive.getMaterial()?.getBaseColorTextureInfo();
  const transform = info?.getExtension<Transform>('KHR_texture_transform');
  return { set: transform?.getTexCoord() ?? info?.getTexCoord() ?? 0, transform };
}

function uvsOf(primitive: Primitive): Accessor | null {
  return primitive.getAttribute(`TEXCOORD_${colorMapOf(primitive).set}`);
}

/** The colour map's transform. Programs disagree on FBX's own, so it goes into the UVs. */
function tilingOf(primitive: Primitive): Matrix3 {
  const { transform } = colorMapOf(primitive);
  if (!transform) return new Matrix3();
  return new Matrix3()
    .makeTranslation(...transform.getOffset())
    .multiply(new Matrix3().makeRotation(-transform.getRotation()))
    .multiply(new Matrix3().makeScale(...transform.getScale()));
}
