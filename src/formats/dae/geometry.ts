import { text } from '../../base/text';
import {
  child,
  children,
  type DaeDocument,
  damaged,
  type Element,
  lookUp,
  nameOf,
  numbersOf,
} from './document';
import { indexStride, inputOf, readRawTable, readTable, sourceOf, toCount } from './source';

const PRIMITIVES = ['triangles', 'polylist', 'polygons', 'trifans', 'tristrips'];

/** All the faces of a geometry, with the fields of a `PolygonMesh`. */
interface DaeGeometry {
  points: Float64Array;
  corners: number[];
  sizes: number[];
  /** Each polygon's material, by the symbol that an instance binds. */
  symbols: string[];
  normals?: number[];
  uvs?: number[];
  colors?: number[];
  /** Whether any polygon has holes, which are filled in. */
  hasHoles: boolean;
}

export function readDaeGeometry(document: DaeDocument, element: Element): DaeGeometry {
  const mesh = child(element, 'mesh');
  const points = readPoints(document, element);
  const geometry: DaeGeometry = { points, corners: [], sizes: [], symbols: [], hasHoles: false };
  const normals: number[] = [];
  const uvs: number[] = [];
  const colors: number[] = [];
  for (const primitive of children(mesh, ...PRIMITIVES)) {
    const pointOffset = toCount(inputOf(primitive, 'VERTEX')?.attributes.offset);
    const readNormal = attributeReader(document, mesh, primitive, 'NORMAL', 3);
    const readUv = attributeReader(document, mesh, primitive, 'TEXCOORD', 2);
    const readColor = attributeReader(document, mesh, primitive, 'COLOR', 3);
    if (readColor) geometry.colors = colors;
    if (readNormal) geometry.normals = normals;
    if (readUv) geometry.uvs = uvs;
    geometry.hasHoles ||= child(primitive, 'ph') !== undefined;
    for (const polygon of readPolygons(primitive, nameOf(element))) {
      geometry.sizes.push(polygon.length);
      geometry.symbols.push(primitive.attributes.material ?? '');
      for (const corner of polygon) {
        geometry.corners.push(corner[pointOffset]);
        normals.push(...(readNormal?.(corner) ?? [0, 0, 0]));
        uvs.push(...(readUv?.(corner) ?? [0, 0]));
        colors.push(...(readColor?.(corner) ?? [1, 1, 1]));
      }
    }
  }
  return geometry;
}

/** A geometry's positions, 3 for each. */
export function readPoints(document: DaeDocument, geometry: Element): Float64Array {
  const source = sourceOf(document, child(geometry, 'mesh', 'vertices'), 'POSITION');
  const { values, stride } = readTable(source, 3);
  const points = new Float64Array(3 * Math.floor(values.length / stride));
  return points.map((_, i) => (i % 3 < stride ? values[Math.floor(i / 3) * stride + (i % 3)] : 0));
}

/** Returns a reader for an attribute at a corner, whether it has its own index or is per vertex. */
function attributeReader(
  document: DaeDocument,
  mesh: Element | undefined,
  primitive: Element,
  semantic: string,
  width: number,
): ((corner: Float64Array) => number[]) | undefined {
  const own = inputOf(primitive, semantic);
  const input = own ?? inputOf(child(mesh, 'vertices'), semantic);
  const source = lookUp(document, input?.attributes.source, 'source');
  if (!source) return undefined;
  const { values, stride } = readRawTable(source, width);
  const offset = toCount((own ?? inputOf(primitive, 'VERTEX'))?.attributes.offset);
  const components = [0, 1, 2].slice(0, width);
  return (corner) => components.map((k) => values[corner[offset] * stride + k] || 0);
}

/** Each polygon's corners, where a corner is one index for each input offset. */
function* readPolygons(primitive: Element, name: string): Generator<Float64Array[]> {
  const stride = indexStride(primitive);
  const incomplete = text`The COLLADA file is damaged: the faces of "${name}" are incomplete.`;
  for (const entry of children(primitive, 'p', 'ph')) {
    const indices = numbersOf(entry.name === 'p' ? entry : child(entry, 'p'));
    if (indices.length % stride !== 0) throw damaged(incomplete);
    const count = indices.length / stride;
    const corner = (i: number): Float64Array => indices.subarray(i * stride, (i + 1) * stride);
    const run = (first: number, length: number): Float64Array[] => {
      if (!Number.isInteger(length) || length < 0 || first + length > count) {
        throw damaged(incomplete);
      }
      return Array.from({ length }, (_, k) => corner(first + k));
    };

    if (primitive.name === 'polygons') {
      yield run(0, count);
    } else if (primitive.name === 'triangles') {
      for (let first = 0; first < count; first += 3) yield run(first, 3);
    } else if (primitive.name === 'polylist') {
      let first = 0;
      for (const size of numbersOf(child(primitive, 'vcount'))) {
        yield run(first, size);
        first += size;
      }
    } else {
      for (let i = 2; i < count; i++) {
        if (primitive.name === 'trifans') yield [0, i - 1, i].map(corner);
        else yield (i % 2 === 0 ? [i - 2, i - 1, i] : [i - 1, i - 2, i]).map(corner);
      }
    }
  }
}
