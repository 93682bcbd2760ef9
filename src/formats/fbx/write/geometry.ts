import { ORIGIN_PROPERTY } from '../note';
import { block, field, type TypedRecord } from './binary';
import { type ObjectGraph, properties, property } from './graph';
import type { FbxMesh } from './scene';

export const UV_SET = 'UVMap';

/** The layers whose values are not indexed. */
const DIRECT_LAYERS = ['Normal', 'Smoothing'];

/** Adds a mesh's vertices and triangles, and returns the id of its geometry. */
export function addGeometry(graph: ObjectGraph, name: string, mesh: FbxMesh): bigint {
  const layers = layersOf(mesh);
  const listed = layers.map((layer) =>
    block('LayerElement', [field('Type', layer.name), field('TypedIndex', 0)]),
  );
  // A polygon's last index is inverted, to mark its end.
  const corners = mesh.triangles.map((vertex, corner) => (corner % 3 === 2 ? ~vertex : vertex));
  return graph.add('Geometry', 'Mesh', name, [
    field('Vertices', mesh.positions),
    field('PolygonVertexIndex', corners),
    field('GeometryVersion', 124),
    ...layers,
    block('Layer', [field('Version', 100), ...listed], 0),
  ]);
}

function layersOf({ normals, colors, uvs, triangles, materials, slots }: FbxMesh): TypedRecord[] {
  const layer = (kind: string, name: string, mapping: string, ...data: TypedRecord[]) =>
    block(
      `LayerElement${kind}`,
      [
        field('Version', kind === 'Smoothing' ? 102 : 101),
        field('Name', name),
        field('MappingInformationType', mapping),
        field(
          'ReferenceInformationType',
          DIRECT_LAYERS.includes(kind) ? 'Direct' : 'IndexToDirect',
        ),
        ...data,
      ],
      0,
    );
  const byCorner = (kind: string, name: string, values: TypedRecord): TypedRecord =>
    layer(kind, name, 'ByPolygonVertex', values, field(`${kind}Index`, triangles));
  return [
    normals && layer('Normal', '', 'ByVertice', field('Normals', normals)),
    // One group for all, since vertices are split at hard edges. Unreal warns if there is none.
    layer(
      'Smoothing',
      '',
      'ByPolygon',
      field('Smoothing', new Int32Array(triangles.length / 3).fill(1)),
    ),
    colors && byCorner('Color', 'Color', field('Colors', colors)),
    uvs && byCorner('UV', UV_SET, field('UV', uvs)),
    materials[0] && layer('Material', '', 'ByPolygon', field('Materials', slots)),
  ].filter((each) => each !== undefined);
}

/** Binds a geometry to its joints, whose ids are given by node. */
export function addSkin(
  graph: ObjectGraph,
  geometry: bigint,
  { clusters }: FbxMesh,
  joints: ReadonlyMap<number, bigint>,
): void {
  if (clusters.length === 0) return;
  const skin = graph.add('Deformer', 'Skin', '', [
    field('Version', 101),
    field('Link_DeformAcuracy', { double: 50 }),
  ]);
  graph.connect(skin, geometry);
  for (const { node, bind, vertices, weights } of clusters) {
    const cluster = graph.add('Deformer', 'Cluster', '', [
      field('Version', 100),
      field('UserData', '', ''),
      field('Indexes', Int32Array.from(vertices)),
      field('Weights', Float64Array.from(weights)),
      // The mesh in the joint's space, as Autodesk's SDK writes it, whatever its manual says.
      field('Transform', Float64Array.from(bind.clone().invert().elements)),
      field('TransformLink', Float64Array.from(bind.elements)),
    ]);
    graph.connect(cluster, skin);
    graph.connect(joints.get(node) ?? 0n, cluster);
  }
}

/** Adds a geometry's blend shapes, and returns each one's morph with the id of its channel. */
export function addShapes(
  graph: ObjectGraph,
  geometry: bigint,
  name: string,
  { shapes }: FbxMesh,
): [morph: number, channel: bigint][] {
  if (shapes.length === 0) return [];
  const deformer = graph.add('Deformer', 'BlendShape', `${name}_shapes`, [field('Version', 100)]);
  graph.connect(deformer, geometry);
  return shapes.map(({ name, morph, restWeight, vertices, offsets }) => {
    const percent = 100 * restWeight;
    const channel = graph.add('Deformer', 'BlendShapeChannel', name, [
      field('Version', 100),
      properties(
        property.animatable('DeformPercent', 'Number', percent),
        property.integer(ORIGIN_PROPERTY, morph),
      ),
      field('DeformPercent', { double: percent }),
      field('FullWeights', Float64Array.of(100)),
    ]);
    const shape = graph.add('Geometry', 'Shape', name, [
      field('Version', 100),
      field('Indexes', Int32Array.from(vertices)),
      field('Vertices', Float64Array.from(offsets)),
      // assimp refuses a shape that has none.
      field('Normals', new Float64Array(offsets.length)),
    ]);
    graph.connect(channel, deformer);
    graph.connect(shape, channel);
    return [morph, channel];
  });
}
