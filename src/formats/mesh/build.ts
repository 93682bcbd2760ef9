import { Matrix3, Vector3 } from 'three';
import { checkLimit } from '../../base/limits';
import { InputError, type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import { checkFinite } from '../scene/finite';
import type { Mesh, MeshMorph } from '../surface';
import { buildColors } from './colors';
import type { PointMorph, PolygonMesh } from './polygon-mesh';
import { buildSkin } from './skin';
import { polygonNormal, triangulate } from './triangulate';
import { weld } from './weld';

/** The memory that one polygon corner takes while its mesh is built. */
const BYTES_PER_CORNER = 128;

/**
 * Converts polygon meshes to triangle meshes. Those with no faces are left out. They are read one
 * at a time, because a small file can instance one geometry any number of times.
 */
export function buildMeshes<Item>(
  items: Item[],
  read: (item: Item) => PolygonMesh,
  warnings: Warning[],
): Mesh[] {
  const meshes: Mesh[] = [];
  const faceless: string[] = [];
  const trimmed: string[] = [];
  const unweighted: string[] = [];
  let corners = 0;
  for (const item of items) {
    const source = read(item);
    corners += source.corners.length;
    checkLimit('unpackedBytes', corners * BYTES_PER_CORNER);
    const { mesh, vertexPoints } = buildMesh(source);
    if (mesh.indices.length === 0) {
      faceless.push(mesh.name);
      continue;
    }
    meshes.push(mesh);
    if (!source.joints?.length) continue;
    const built = buildSkin(source, source.joints, vertexPoints);
    checkFinite(built.skin.inverseBinds, mesh.name);
    checkFinite(built.skin.weights, mesh.name);
    mesh.skin = built.skin;
    if (built.trimmed) trimmed.push(mesh.name);
    if (built.unweighted) unweighted.push(mesh.name);
  }
  if (faceless.length > 0) {
    const what = text`These meshes have no faces and are left out: ${listNames(faceless)}.`;
    warnings.push(warning('empty-mesh', what));
  }
  if (trimmed.length > 0) {
    const what = text`Some vertices follow more than four bones, and keep the strongest four: ${listNames(trimmed)}.`;
    warnings.push(warning('too-many-weights', what));
  }
  if (unweighted.length > 0) {
    const what = text`Some vertices follow no bone, and stay with their mesh: ${listNames(unweighted)}.`;
    warnings.push(warning('unweighted-vertices', what));
  }
  return meshes;
}

function buildMesh(source: PolygonMesh): { mesh: Mesh; vertexPoints: number[] } {
  const { name, node, corners, transform } = source;
  const points = Array.from({ length: Math.floor(source.points.length / 3) }, (_, point) =>
    new Vector3().fromArray(source.points, 3 * point).applyMatrix4(transform),
  );
  for (let corner = 0; corner < corners.length; corner++) {
    if (points[corners[corner]]) continue;
    throw new InputError('bad-mesh', text`A face of "${name}" uses a vertex that does not exist.`);
  }
  const { cornerVertices, vertexCorners } = weld(source);
  const triangles = cutPolygons(source, points, cornerVertices);
  const vertexPoints = vertexCorners.map((corner) => corners[corner]);

  const positions = new Float32Array(3 * vertexCorners.length);
  const normals = new Float32Array(3 * vertexCorners.length);
  const normalMatrix = new Matrix3().getNormalMatrix(transform);
  const normal = new Vector3();
  let smooth: Vector3[] | undefined;
  for (let vertex = 0; vertex < vertexCorners.length; vertex++) {
    const corner = vertexCorners[vertex];
    points[corners[corner]].toArray(positions, 3 * vertex);
    normal.set(0, 0, 0);
    if (source.normals) normal.fromArray(source.normals, 3 * corner).applyMatrix3(normalMatrix);
    if (!hasDirection(normal)) {
      smooth ??= smoothNormals(source, points);
      normal.copy(smooth[corners[corner]]);
    }
    if (!hasDirection(normal)) normal.set(0, 1, 0);
    normal.normalize().toArray(normals, 3 * vertex);
  }
  checkFinite(positions, name);

  const groups: Mesh['groups'] = [];
  let start = 0;
  for (const [material, { length: count }] of triangles) {
    if (count > 0) groups.push({ start, count, material });
    start += count;
  }
  const indices = new Uint32Array(start);
  for (const { start, material } of groups) indices.set(triangles.get(material) ?? [], start);
  const morphs = source.morphs.flatMap((morph) => buildMorph(source, morph, vertexPoints));
  const mesh: Mesh = { name, node, positions, normals, indices, groups, morphs };
  if (source.uvs) mesh.uvs = buildUvs(source.uvs, vertexCorners);
  if (source.colors) mesh.colors = buildColors(source.colors, vertexCorners);
  return { mesh, vertexPoints };
}

function hasDirection(vector: Vector3): boolean {
  return vector.lengthSq() > 0 && Number.isFinite(vector.lengthSq());
}

/** Calls `visit` with each polygon's corners, in the order that faces outwards. */
function forEachPolygon(
  { sizes, transform }: PolygonMesh,
  visit: (ring: number[], polygon: number) => void,
): void {
  const isMirrored = transform.determinant() < 0;
  for (let polygon = 0, first = 0; polygon < sizes.length; first += sizes[polygon++]) {
    const ring = new Array<number>(sizes[polygon]);
    for (let k = 0; k < ring.length; k++) ring[k] = first + (isMirrored ? ring.length - 1 - k : k);
    visit(ring, polygon);
  }
}

/** The vertices of each material's triangles. */
function cutPolygons(
  source: PolygonMesh,
  points: Vector3[],
  cornerVertices: Uint32Array,
): Map<number, number[]> {
  const { corners, materials } = source;
  const triangles = new Map([...new Set(materials)].map((material) => [material, [] as number[]]));
  forEachPolygon(source, (ring, polygon) => {
    const run = triangles.get(materials[polygon]);
    const cut = triangulate(ring.map((corner) => points[corners[corner]]));
    for (let i = 0; i < cut.length; i++) run?.push(cornerVertices[ring[cut[i]]]);
  });
  return triangles;
}

/** For each point, the sum of its faces' normals. */
function smoothNormals(source: PolygonMesh, points: Vector3[]): Vector3[] {
  const { corners } = source;
  const sums = points.map(() => new Vector3());
  forEachPolygon(source, (ring) => {
    const normal = polygonNormal(ring.map((corner) => points[corners[corner]]));
    for (const corner of ring) sums[corners[corner]].add(normal);
  });
  return sums;
}

/** Exporters write NaN for a corner that was never unwrapped; it goes to the origin. */
function buildUvs(source: ArrayLike<number>, vertexCorners: number[]): Float32Array {
  const uvs = new Float32Array(2 * vertexCorners.length);
  for (let o = 0; o < uvs.length; o++) {
    const value = source[2 * vertexCorners[o >> 1] + (o & 1)];
    uvs[o] = o & 1 ? 1 - value : value;
    if (!Number.isFinite(uvs[o])) uvs[o] = 0;
  }
  return uvs;
}

function buildMorph(mesh: PolygonMesh, source: PointMorph, vertexPoints: number[]): MeshMorph[] {
  const linear = new Matrix3().setFromMatrix4(mesh.transform);
  const vertices: number[] = [];
  const offsets: number[] = [];
  for (const [vertex, point] of vertexPoints.entries()) {
    const offset = source.offsets.get(point);
    if (!offset?.some((value) => value !== 0)) continue;
    vertices.push(vertex);
    offsets.push(...new Vector3().fromArray(offset).applyMatrix3(linear));
  }
  checkFinite(offsets, mesh.name);
  if (vertices.length === 0) return [];
  return [
    {
      morph: source.morph,
      attribute: 'position',
      vertices: Uint32Array.from(vertices),
      offsets: Float32Array.from(offsets),
    },
  ];
}
