import type { Accessor, Document, Material, Node, Primitive, Skin } from '@gltf-transform/core';
import { clamp } from '../../../rig/math';
import { areFinite } from '../../scene/finite';
import { addAccessor } from './model';

/**
 * Real models break glTF's rules in ways that viewers accept but validators and engines do not.
 * These repairs do what a lenient viewer would, so they do not change how a model looks.
 */

/** How far from 1 the length of a normal may be. */
const UNIT_ALLOWANCE = 5e-4;

/** The repaired attributes for each WEIGHTS_0 accessor, so that primitives go on sharing them. */
type RepairedWeights = Map<Accessor | null, { from: Accessor | null; made: [string, Accessor][] }>;

export function repairModel(document: Document): void {
  const root = document.getRoot();
  for (const accessor of root.listAccessors()) {
    const array = accessor.getArray();
    if (array instanceof Float32Array && !areFinite(array)) {
      accessor.setArray(array.map((value) => (Number.isFinite(value) ? value : 0)));
    }
  }
  for (const material of root.listMaterials()) clampFactors(material);
  for (const skin of root.listSkins()) repairSkin(skin);
  const repaired: RepairedWeights = new Map();
  for (const node of root.listNodes()) repairNode(document, node, repaired);
}

/** Materials are read unchecked, so a factor may be anything. One that is no number gets its default. */
function clampFactors(material: Material): void {
  const unit = (value: unknown, otherwise: number): number =>
    typeof value === 'number' ? clamp(value, 0, 1) : otherwise;
  const [color, glow]: unknown[][] = [
    material.getBaseColorFactor(),
    material.getEmissiveFactor(),
  ].map((factor) => (Array.isArray(factor) ? factor : []));
  material
    .setBaseColorFactor([
      unit(color[0], 1),
      unit(color[1], 1),
      unit(color[2], 1),
      unit(color[3], 1),
    ])
    .setEmissiveFactor([unit(glow[0], 0), unit(glow[1], 0), unit(glow[2], 0)])
    .setMetallicFactor(unit(material.getMetallicFactor(), 1))
    .setRoughnessFactor(unit(material.getRoughnessFactor(), 1));
}

function repairSkin(skin: Skin): void {
  // `skeleton` is optional, and is often not the common root of the joints that it must be.
  skin.setSkeleton(null);
  updateElements(skin.getInverseBindMatrices(), (matrix) => {
    [matrix[3], matrix[7], matrix[11], matrix[15]] = [0, 0, 0, 1];
  });
}

function repairNode(document: Document, node: Node, repaired: RepairedWeights): void {
  const mesh = node.getMesh();
  const primitives = mesh?.listPrimitives() ?? [];
  if (!primitives.some((primitive) => primitive.getAttribute('JOINTS_0'))) node.setSkin(null);
  const targetCount = primitives[0]?.listTargets().length ?? 0;
  for (const holder of mesh ? [node, mesh] : [node]) {
    const weights = holder.getWeights();
    if (weights.length === 0 || weights.length === targetCount) continue;
    holder.setWeights(Array.from({ length: targetCount }, (_, i) => weights[i] ?? 0));
  }
  const jointCount = node.getSkin()?.listJoints().length;
  for (const primitive of primitives) {
    repairDirections(primitive);
    addMissingUvs(document, primitive);
    if (!jointCount) continue;
    const [weights, from] = ['WEIGHTS_0', 'JOINTS_0'].map((name) => primitive.getAttribute(name));
    const known = repaired.get(weights);
    const made =
      from && known?.from === from ? known.made : repairWeights(document, primitive, jointCount);
    repaired.set(weights, { from, made });
    for (const [semantic, accessor] of made) primitive.setAttribute(semantic, accessor);
  }
}

function updateElements(accessor: Accessor | null, update: (element: number[]) => void): void {
  const element: number[] = [];
  for (let i = 0; accessor && i < accessor.getCount(); i++) {
    update(accessor.getElement(i, element));
    accessor.setElement(i, element);
  }
}

function repairDirections(primitive: Primitive): void {
  for (const semantic of ['NORMAL', 'TANGENT']) {
    const accessor = primitive.getAttribute(semantic);
    if (!(accessor?.getArray() instanceof Float32Array)) continue;
    updateElements(accessor, (vector) => {
      if (vector.length === 4) vector[3] = vector[3] < 0 ? -1 : 1;
      const length = Math.hypot(vector[0], vector[1], vector[2]);
      if (Math.abs(length - 1) <= UNIT_ALLOWANCE) return;
      for (let k = 0; k < 3; k++) vector[k] = length > 0 ? vector[k] / length : Number(k === 1);
    });
  }
}

function addMissingUvs(document: Document, primitive: Primitive): void {
  const material = primitive.getMaterial();
  const infos = [
    material?.getBaseColorTextureInfo(),
    material?.getNormalTextureInfo(),
    material?.getEmissiveTextureInfo(),
    material?.getOcclusionTextureInfo(),
    material?.getMetallicRoughnessTextureInfo(),
  ];
  const last = Math.min(7, Math.max(...infos.map((info) => info?.getTexCoord() ?? -1)));
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  for (let set = 0; set <= last; set++) {
    if (primitive.getAttribute(`TEXCOORD_${set}`)) continue;
    primitive.setAttribute(
      `TEXCOORD_${set}`,
      addAccessor(document, 'VEC2', new Float32Array(2 * count)),
    );
  }
}

/** Attributes in which a vertex's weights are positive, on distinct real joints, and sum to 1. */
function repairWeights(
  document: Document,
  primitive: Primitive,
  jointCount: number,
): [string, Accessor][] {
  const sets: { joints: Accessor; weights: Accessor }[] = [];
  for (let set = 0; ; set++) {
    const joints = primitive.getAttribute(`JOINTS_${set}`);
    const weights = primitive.getAttribute(`WEIGHTS_${set}`);
    if (!joints || !weights) break;
    sets.push({ joints, weights });
  }
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const repaired = Array.from({ length: Math.max(1, sets.length) }, () => ({
    joints: new Uint16Array(4 * count),
    weights: new Float32Array(4 * count),
  }));
  // One vertex's distinct joints, and the weight of each.
  const [used, shares] = [new Uint16Array(4 * sets.length), new Float64Array(4 * sets.length)];
  const [jointRow, weightRow]: number[][] = [[], []];
  for (let vertex = 0; vertex < count; vertex++) {
    let slots = 0;
    let sum = 0;
    for (let set = 0; set < sets.length; set++) {
      sets[set].joints.getElement(vertex, jointRow);
      sets[set].weights.getElement(vertex, weightRow);
      for (let k = 0; k < Math.min(4, jointRow.length); k++) {
        if (!(weightRow[k] > 0 && jointRow[k] < jointCount)) continue;
        let slot = 0;
        while (slot < slots && used[slot] !== jointRow[k]) slot++;
        if (slot === slots) shares[slots++] = 0;
        used[slot] = jointRow[k];
        shares[slot] += weightRow[k];
        sum += weightRow[k];
      }
    }
    if (sum === 0) repaired[0].weights[4 * vertex] = 1;
    for (let slot = 0; slot < slots; slot++) {
      repaired[slot >> 2].joints[4 * vertex + (slot & 3)] = used[slot];
      repaired[slot >> 2].weights[4 * vertex + (slot & 3)] = shares[slot] / sum;
    }
  }
  return repaired.flatMap(({ joints, weights }, set): [string, Accessor][] => [
    [
      `JOINTS_${set}`,
      addAccessor(document, 'VEC4', jointCount <= 256 ? new Uint8Array(joints) : joints),
    ],
    [`WEIGHTS_${set}`, addAccessor(document, 'VEC4', weights)],
  ]);
}
