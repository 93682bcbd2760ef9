import { checkLimit } from '../../core/limits';
import type { Vec3 } from '../../core/math';
import { type Warning, warning } from '../../core/problem';
import { createNode, createRig, type Rig } from '../../core/rig';
import { listNames, text } from '../../core/text';
import { checkDepth } from '../scene/depth';
import { isUniform } from '../scene/transform';
import { type FbxDocument, type FbxObject, linked, objectsOfType } from './document';
import { flatten, readStack, type TransformStack } from './transform';

const JOINT_SUBTYPES = new Set(['LimbNode', 'Limb', 'Root']);

/** The file's models. Model i is node i of the rig. */
export interface Hierarchy {
  models: FbxObject[];
  nodeOf: Map<FbxObject, number>;
  stacks: TransformStack[];
  /** In the pose that the file was saved in. */
  rig: Rig;
}

export function readHierarchy(document: FbxDocument, warnings: Warning[]): Hierarchy {
  const models = objectsOfType(document, 'Model');
  const nodeOf = new Map(models.map((model, node) => [model, node]));
  const stacks = models.map(({ properties }) => readStack(properties));
  const nodes = models.map(({ name, targets }) => {
    const parent = targets.find(({ object, property }) => nodeOf.has(object) && property === '');
    return createNode(name, (parent && nodeOf.get(parent.object)) ?? -1);
  });
  const bones = findBones(models);
  checkLimit('bones', bones.length);
  const hierarchy = { models, nodeOf, stacks, rig: createRig(nodes, { bones }) };
  checkDepth(hierarchy.rig);

  const skewed: string[] = [];
  for (const node of hierarchy.rig.order) {
    const above = multiplyScales(scalesAbove(hierarchy, node).map((n) => stacks[n].saved.scale));
    Object.assign(nodes[node], flatten(stacks[node], stacks[node].saved, above));
    if (above && !isUniform(above)) skewed.push(nodes[node].name);
  }
  if (skewed.length > 0) {
    const what = text`These nodes hang from an unevenly scaled parent, and may be skewed: ${listNames(skewed)}.`;
    warnings.push(warning('uneven-scale', what));
  }
  return hierarchy;
}

/** Joints and whatever a skin follows. Without any, the file is a puppet of plain nodes. */
function findBones(models: FbxObject[]): number[] {
  const where = (test: (model: FbxObject) => boolean): number[] =>
    models.flatMap((model, node) => (test(model) ? [node] : []));
  const joints = where(
    ({ subtype, targets }) =>
      JOINT_SUBTYPES.has(subtype) || linked(targets, 'Deformer', 'Cluster').length > 0,
  );
  return joints.length > 0 ? joints : where(({ subtype }) => !/^(Camera|Light)/.test(subtype));
}

/** The nodes whose scale `node` does not inherit as a product of matrices would have it. */
export function scalesAbove({ rig, stacks }: Hierarchy, node: number): number[] {
  const { parent } = rig.nodes[node];
  if (parent < 0 || stacks[node].inheritance === 'matrix') return [];
  if (stacks[node].inheritance === 'compensated') return [parent];
  const found: number[] = [];
  for (let below = node, at = parent; at >= 0; below = at, at = rig.nodes[at].parent) {
    if (stacks[below].inheritance !== 'compensated') found.push(at);
  }
  return found;
}

export function multiplyScales(scales: number[][]): Vec3 | undefined {
  if (scales.length === 0) return undefined;
  return scales.reduce<Vec3>((a, b) => [a[0] * b[0], a[1] * b[1], a[2] * b[2]], [1, 1, 1]);
}
