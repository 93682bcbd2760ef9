import { checkLimit } from '../../base/limits';
import { createNode, createRig, type Rig } from '../../rig/rig';
import { isUniform } from '../../rig/transform';
import { checkDepth } from '../scene/depth';
import { type FbxDocument, type FbxObject, linked, objectsOfType } from './document';
import { animate, type FbxLayer } from './layers';
import { type Mirror, mirrorTransform } from './mirror';
import { readOrigin } from './note';
import { inheritScale, type ModelTransforms, needingHelpers, type ScaleTree } from './scale';
import {
  CHANNEL_PROPERTIES,
  type FbxChannels,
  flattenStack,
  readStack,
  type TransformStack,
} from './transform';

const JOINT_SUBTYPES = new Set(['LimbNode', 'Limb', 'Root']);

/** The file's models. Model i is node i of the rig, and any scale helpers follow them. */
export interface FbxHierarchy extends ScaleTree {
  models: FbxObject[];
  nodeOf: Map<FbxObject, number>;
  mirror: Mirror;
  /** In the pose that the file was saved in. */
  rig: Rig;
}

/** `takes` has the layers of each take, which may give a model a non-uniform scale. */
export function readFbxHierarchy(
  document: FbxDocument,
  takes: FbxLayer[][],
  mirror: Mirror,
): FbxHierarchy {
  const models = objectsOfType(document, 'Model');
  const nodeOf = new Map(models.map((model, node) => [model, node]));
  const stacks = models.map(({ properties }) => readStack(properties));
  const parents = models.map(({ targets }) => {
    const parent = targets.find(({ object, property }) => nodeOf.has(object) && property === '');
    return (parent && nodeOf.get(parent.object)) ?? -1;
  });
  const bones = findBones(models);
  checkLimit('bones', bones.length);
  // This also refuses a cycle, on which walking up the parents would never end.
  checkDepth(createRig(models.map(({ name }, model) => createNode(name, parents[model]))));

  const scaled = needingHelpers({ parents, stacks }, (model) =>
    isEverNonUniform(models[model], stacks[model], takes),
  );
  const helpers = new Map(scaled.map((model, i) => [model, models.length + i]));
  const parts = { models, nodeOf, parents, stacks, helpers, mirror };
  const saved = stacks.map((stack, model) =>
    placeModel(parts, model, stack.saved, (other) => stacks[other].saved.scale),
  );
  const nodes = [
    ...models.map((object, model) => {
      const parent = parents[model];
      const holder = stacks[model].inheritance === 'matrix' ? scaledNode(parts, parent) : parent;
      return createNode(object.name, holder, { ...saved[model].node, ...readOrigin(object) });
    }),
    ...scaled.map((model) => createNode(`${models[model].name}_scale`, model, saved[model].helper)),
  ];
  return { ...parts, rig: createRig(nodes, { bones }) };
}

/** Computes a model's node transforms from the values of its channels. */
export function placeModel(
  hierarchy: Omit<FbxHierarchy, 'rig'>,
  model: number,
  channels: FbxChannels,
  scaleOf: (model: number) => readonly number[],
): ModelTransforms {
  const local = mirrorTransform(hierarchy.mirror, flattenStack(hierarchy.stacks[model], channels));
  return inheritScale(hierarchy, model, local, scaleOf);
}

/** The node with a model's full transform, including scale, which carries its mesh and skin. */
export function scaledNode({ helpers }: Pick<FbxHierarchy, 'helpers'>, model: number): number {
  return helpers.get(model) ?? model;
}

function isEverNonUniform(
  model: FbxObject,
  { saved }: TransformStack,
  takes: FbxLayer[][],
): boolean {
  if (!isUniform(saved.scale)) return true;
  return takes.some((layers) => {
    const { curves, at } = animate(layers, model, CHANNEL_PROPERTIES.scale, saved.scale);
    return curves.some(({ times }) => times.some((time) => !isUniform(at(time))));
  });
}

/** Joints and the nodes that a skin uses. If there are none, all nodes but cameras and lights. */
function findBones(models: FbxObject[]): number[] {
  const where = (test: (model: FbxObject) => boolean): number[] =>
    models.flatMap((model, node) => (test(model) ? [node] : []));
  const joints = where(
    ({ subtype, targets }) =>
      JOINT_SUBTYPES.has(subtype) || linked(targets, 'Deformer', 'Cluster').length > 0,
  );
  return joints.length > 0 ? joints : where(({ subtype }) => !/^(Camera|Light)/.test(subtype));
}
