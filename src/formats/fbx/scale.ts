import { Matrix4, Vector3 } from 'three';
import { isUniform, type Transform } from '../../rig/transform';
import type { TransformStack } from './transform';

/**
 * Our nodes inherit scale by matrix multiplication, but an FBX node may inherit it along its own
 * axes, or not at all. A uniform scale can simply be divided out. A non-uniform one would shear a
 * rotated child, so it is moved from the parent to a new leaf node, the *scale helper*, which
 * carries the parent's skin and the children that do inherit by matrix.
 */

export interface ScaleTree {
  /** Each model's parent in the file, or -1. */
  parents: number[];
  stacks: TransformStack[];
  /** The scale helper of each model that has one. */
  helpers: Map<number, number>;
}

type ModelTree = Omit<ScaleTree, 'helpers'>;

/** The transforms of a model's node, and of its scale helper if it has one. */
export interface ModelTransforms {
  node: Transform;
  helper: Transform;
}

/** The model whose accumulated scale `model` inherits along its own axes, or -1. */
function scaleSource({ parents, stacks }: ModelTree, model: number): number {
  let at = model;
  while (stacks[at].inheritance === 'compensated' && parents[at] >= 0) at = parents[at];
  return stacks[at].inheritance === 'ownAxes' ? parents[at] : -1;
}

/** The models whose scales multiply to the total scale along the axes of `model`, itself first. */
export function scaleChain(models: ModelTree, model: number): number[] {
  const chain: number[] = [];
  for (let at = model; at >= 0; at = scaleSource(models, at)) chain.push(at);
  return chain;
}

/** The models that need a scale helper, given whether a model's own scale is ever non-uniform. */
export function needingHelpers(
  models: ModelTree,
  isNonUniform: (model: number) => boolean,
): number[] {
  const { parents, stacks } = models;
  const above = parents.filter((parent, i) => parent >= 0 && stacks[i].inheritance !== 'matrix');
  const nonUniform = new Set([...parents.keys()].filter(isNonUniform));
  return [...new Set(above)].filter((at) => scaleChain(models, at).some((n) => nonUniform.has(n)));
}

/**
 * The models whose scales multiply to what `model` inherits along its own axes (`inherited`), and
 * to its parent's total scale (`above`). If neither has a helper, common factors cancel out.
 */
function factors(hierarchy: ScaleTree, model: number): { inherited: number[]; above: number[] } {
  const { parents, stacks, helpers } = hierarchy;
  const parent = parents[model];
  const { inheritance } = stacks[model];
  if (parent < 0 || inheritance === 'matrix') return { inherited: [], above: [] };
  if (!helpers.has(parent) && !helpers.has(model)) {
    return { inherited: [], above: inheritance === 'compensated' ? [parent] : [] };
  }
  return { inherited: scaleChain(hierarchy, model).slice(1), above: scaleChain(hierarchy, parent) };
}

/** The other models whose scales `inheritScale` reads for `model`. */
export function scalesAbove(hierarchy: ScaleTree, model: number): number[] {
  return factors(hierarchy, model).above;
}

const UNSCALED: Transform = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

/** Converts a model's FBX transform, `local`, to our nodes. `scaleOf` gives the file's scales. */
export function inheritScale(
  hierarchy: ScaleTree,
  model: number,
  local: Transform,
  scaleOf: (model: number) => readonly number[],
): ModelTransforms {
  const { parents, helpers } = hierarchy;
  const lists = factors(hierarchy, model);
  if (lists.above.length === 0 && !helpers.has(model)) return { node: local, helper: UNSCALED };
  const product = (models: number[]): Vector3 =>
    models.reduce(
      (total, at) => total.multiply(new Vector3().fromArray(scaleOf(at))),
      new Vector3(1, 1, 1),
    );
  const above = product(lists.above);
  const scale = product(lists.inherited).multiply(new Vector3(...local.scale));
  const position = new Vector3(...local.position);
  const undone = new Vector3(1, 1, 1);
  if (helpers.has(parents[model])) position.multiply(above);
  else if (Math.abs(above.x * above.y * above.z) > 1e-27) undone.divide(above);
  if (!helpers.has(model)) undone.multiply(scale);
  return {
    node: { position: position.toArray(), rotation: local.rotation, scale: undone.toArray() },
    helper: { ...UNSCALED, scale: scale.toArray() },
  };
}

/** `binds`, which are keyed by model, with any non-uniform scale moved to the scale helpers. */
export function bindHelpers(
  { helpers }: ScaleTree,
  binds: ReadonlyMap<number, Matrix4>,
): Map<number, Matrix4> {
  const moved = new Map(binds);
  for (const [model, helper] of helpers) {
    const bind = binds.get(model);
    if (!bind) continue;
    moved.set(helper, bind);
    const scale = new Vector3().setFromMatrixScale(bind);
    if (isUniform(scale.toArray())) continue;
    const median = scale.toArray().sort((a, b) => a - b)[1];
    const toUniform = new Vector3().setScalar(median).divide(scale);
    moved.set(model, bind.clone().multiply(new Matrix4().makeScale(...toUniform.toArray())));
  }
  return moved;
}
