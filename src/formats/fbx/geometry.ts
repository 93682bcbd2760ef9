import type { PolygonMesh } from '../mesh/polygon-mesh';
import { child, type FbxRecord, numbersOf, rawNumbersOf, stringOf } from './record';

/** A mesh's polygons. Its `materials` are indices into those of the model that uses it. */
type FbxGeometry = Omit<PolygonMesh, 'name' | 'node' | 'transform' | 'joints' | 'morphs'>;

type Topology = Pick<FbxGeometry, 'corners' | 'sizes'>;

export function readFbxGeometry(record: FbxRecord): FbxGeometry {
  const topology = readTopology(numbersOf(record, 'PolygonVertexIndex'));
  const layer = child(record, 'LayerElementMaterial');
  const slots = numbersOf(layer, 'Materials');
  const isShared = stringOf(layer, 'MappingInformationType') === 'AllSame';
  return {
    ...topology,
    points: numbersOf(record, 'Vertices'),
    materials: topology.sizes.map((_, polygon) => slots[isShared ? 0 : polygon] ?? 0),
    normals: readLayer(child(record, 'LayerElementNormal'), 'Normals', 3, topology),
    uvs: readLayer(child(record, 'LayerElementUV'), 'UV', 2, topology),
    colors: readColors(child(record, 'LayerElementColor'), topology),
  };
}

/** Alpha is left out: where it is painted at all, it is nearly always a mask for a shader. */
function readColors(layer: FbxRecord | undefined, topology: Topology): Float32Array | undefined {
  return readLayer(layer, 'Colors', 4, topology, 1)?.filter((_, i) => i % 4 < 3);
}

/** A polygon's last corner is stored with its bits inverted. */
function readTopology(stored: Float64Array): Topology {
  const sizes: number[] = [];
  let first = 0;
  for (const [corner, point] of stored.entries()) {
    if (point >= 0 && corner < stored.length - 1) continue;
    sizes.push(corner + 1 - first);
    first = corner + 1;
  }
  return { corners: stored.map((point) => (point < 0 ? -point - 1 : point)), sizes };
}

/** A layer's value at each corner. Corners that it does not cover get `absent`. */
function readLayer(
  layer: FbxRecord | undefined,
  name: string,
  width: number,
  { corners, sizes }: Topology,
  absent = 0,
): Float32Array | undefined {
  const values = rawNumbersOf(layer, name);
  if (values.length === 0) return undefined;
  const mapping = stringOf(layer, 'MappingInformationType');
  const indices = numbersOf(layer, name === 'Colors' ? 'ColorIndex' : `${name}Index`);
  const isIndexed = indices.length > 0 && stringOf(layer, 'ReferenceInformationType') !== 'Direct';
  const entryOf = (polygon: number, corner: number): number => {
    if (mapping === 'AllSame') return 0;
    if (mapping === 'ByPolygon') return polygon;
    return /^By(Vert|ControlPoint)/.test(mapping) ? corners[corner] : corner;
  };

  const result = new Float32Array(width * corners.length);
  let corner = 0;
  for (const [polygon, size] of sizes.entries()) {
    for (const end = corner + size; corner < end; corner++) {
      const entry = entryOf(polygon, corner);
      const from = width * (isIndexed ? indices[entry] : entry);
      for (let k = 0; k < width; k++) {
        result[width * corner + k] = (values[from + k] ?? absent) || 0;
      }
    }
  }
  return result;
}
