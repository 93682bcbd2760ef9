import { CARRIER_PROPERTY, ORIGIN_PROPERTY } from '../note';
import { CHANNEL_PROPERTIES, EULER_ORDERS } from '../transform';
import { block, encodeRecords, field } from './binary';
import { addGeometry, addShapes, addSkin } from './geometry';
import { ObjectGraph, properties, property, SCENE_ROOT } from './graph';
import { headerOf } from './header';
import { createMaterialAdder } from './materials';
import type { FbxModel, FbxScene } from './scene';
import { type Animatable, addTake, listTakes } from './takes';

/** The `InheritType` by which a child's matrix is simply multiplied by its parent's. */
const INHERITS_MATRIX = 1;

/** Writes a scene as binary FBX 7.4, with its textures embedded. */
export function encodeFbx(scene: FbxScene): Uint8Array {
  const graph = new ObjectGraph();
  const ids = new Map<FbxModel, bigint>();
  const models = new Map<number, bigint>();
  for (const model of scene.models) {
    const id = addModel(graph, model);
    graph.connect(id, (model.parent && ids.get(model.parent)) ?? SCENE_ROOT);
    ids.set(model, id);
    if (model.node !== undefined) models.set(model.node, id);
  }
  const addMaterial = createMaterialAdder(graph);
  const channels: Animatable['channels'] = [];
  for (const [model, id] of ids) {
    if (!model.mesh) continue;
    const { name, mesh } = model;
    const geometry = addGeometry(graph, name, mesh);
    graph.connect(geometry, id);
    for (const material of mesh.materials) graph.connect(addMaterial(material), id);
    addSkin(graph, geometry, mesh, models);
    channels.push(...addShapes(graph, geometry, name, mesh));
  }
  addBindPose(graph, ids);
  for (const take of scene.takes) addTake(graph, take, { models, channels });
  return encodeRecords([...headerOf(scene), ...graph.records(), listTakes(scene.takes)]);
}

function addModel(graph: ObjectGraph, model: FbxModel): bigint {
  const { name, node, isJoint, rest, order, mesh } = model;
  const subtype = mesh ? 'Mesh' : isJoint ? 'LimbNode' : 'Null';
  const orderName = order.map((axis) => 'XYZ'[axis]).join('');
  const channels = (['position', 'rotation', 'scale'] as const).map((channel) => {
    const type = CHANNEL_PROPERTIES[channel];
    return property.animatable(type, type, ...rest[channel]);
  });
  const id = graph.add('Model', subtype, name, [
    field('Version', 232),
    properties(
      property.choice('RotationOrder', EULER_ORDERS.map(String).indexOf(orderName)),
      property.flag('RotationActive', true),
      property.choice('InheritType', INHERITS_MATRIX),
      property.integer('DefaultAttributeIndex', 0),
      ...channels,
      ...(node === undefined ? [] : [property.integer(ORIGIN_PROPERTY, node)]),
      ...(mesh?.isCarrier ? [property.flag(CARRIER_PROPERTY, true)] : []),
    ),
    field('Shading', true),
    field('Culling', 'CullingOff'),
  ]);
  if (!mesh) {
    const kind = field('TypeFlags', isJoint ? 'Skeleton' : 'Null');
    graph.connect(graph.add('NodeAttribute', subtype, name, [kind]), id);
  }
  return id;
}

function addBindPose(graph: ObjectGraph, ids: ReadonlyMap<FbxModel, bigint>): void {
  const entries = [...ids].map(([model, id]) =>
    block('PoseNode', [field('Node', id), field('Matrix', Float64Array.from(model.bind.elements))]),
  );
  graph.add('Pose', 'BindPose', 'BindPose', [
    field('Type', 'BindPose'),
    field('Version', 100),
    field('NbPoseNodes', entries.length),
    ...entries,
  ]);
}
