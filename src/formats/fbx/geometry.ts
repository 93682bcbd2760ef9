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
  const corners = new Float64Array(stored.length);
  const sizes: number[] = [];
  for (let corner = 0, first = 0; corner < stored.length; corner++) {
    const point = stored[corner];
    corners[corner] = point < 0 ? -point - 1 : point;
    if (point >= 0 && corner < stored.length - 1) continue;
    sizes.push(corner + 1 - first);
    first = corner + 1;
  }
  return { corners, sizes };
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
  const isByPoint = /^By(Vert|ControlPoint)/.test(mapping);
  const entryOf = (polygon: number, corner: number): number => {
    if (mapping === 'AllSame') return 0;
    if (mapping === 'ByPolygon') return polygon;
    return isByPoint ? corners[corner] : corner;
  };

  const result = new Float32Array(width * corners.length);
  for (let polygon = 0, corner = 0; polygon < sizes.length; polygon++) {
    for (const end = corner + sizes[polygon]; corner < end; corner++) {
      const entry = entryOf(polygon, corner);
      const from = width * (isIndexed ? indices[entry] : entry);
      for (let k = 0; k < width; k++) {
        result[width * corner + k] = (values[from + k] ?? absent) || 0;
      }
    }
  }
  return result;
}
