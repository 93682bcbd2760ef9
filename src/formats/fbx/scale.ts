import { Matrix4, Vector3 } from 'three';
import { isUniform, type Transform } from '../scene/transform';
import type { FbxHierarchy } from './hierarchy';

/**
 * A rig's nodes take on their parent's scale as a product of matrices does, but an FBX node may
 * take it along its own axes, or not at all. An even scale can be divided out again. An uneven one
 * would shear a child that is turned, so it is moved from the parent to a new leaf node, the
 * *scale helper*, which carries the parent's skin and those children that do want the scale.
 */

type Models = Pick<FbxHierarchy, 'parents' | 'stacks'>;
type Nodes = Models & Pick<FbxHierarchy, 'helpers'>;

/** The transforms of a model's node, and of its scale helper if it has one. */
export interface Placed {
  node: Transform;
  helper: Transform;
}

/** The model whose scale, along with all that it inherits, `model` applies along its own axes. */
function scaleSource({ parents, stacks }: Models, model: number): number {
  let at = model;
  while (stacks[at].inheritance === 'compensated' && parents[at] >= 0) at = parents[at];
  return stacks[at].inheritance === 'ownAxes' ? parents[at] : -1;
}

/** The models whose scales multiply to the one along the axes of `model`, itself first. */
export function scaleChain(models: Models, model: number): number[] {
  const chain: number[] = [];
  for (let at = model; at >= 0; at = scaleSource(models, at)) chain.push(at);
  return chain;
}

/** The models that need a scale helper, given whether a model's own scale is ever uneven. */
export function needingHelpers(models: Models, isUneven: (model: number) => boolean): number[] {
  const { parents, stacks } = models;
  const above = parents.filter((parent, i) => parent >= 0 && stacks[i].inheritance !== 'matrix');
  const uneven = new Set([...parents.keys()].filter(isUneven));
  return [...new Set(above)].filter((at) => scaleChain(models, at).some((n) => uneven.has(n)));
}

/**
 * The models whose scales multiply to what `model` inherits along its own axes, and to the scale
 * along its parent's. With no helper on either, all that the two lists share cancels out.
 */
function factors(hierarchy: Nodes, model: number): { inherited: number[]; above: number[] } {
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
export function scalesAbove(hierarchy: Nodes, model: number): number[] {
  return factors(hierarchy, model).above;
}

/** Places a model whose transform in the file is `local`. `scaleOf` gives scales as in the file. */
export function inheritScale(
  hierarchy: Nodes,
  model: number,
  local: Transform,
  scaleOf: (model: number) => readonly number[],
): Placed {
  const { parents, helpers } = hierarchy;
  const product = (models: number[]): Vector3 =>
    models.reduce(
      (total, at) => total.multiply(new Vector3().fromArray(scaleOf(at))),
      new Vector3(1, 1, 1),
    );
  const lists = factors(hierarchy, model);
  const above = product(lists.above);
  const scale = product(lists.inherited).multiply(new Vector3(...local.scale));
  const position = new Vector3(...local.position);
  const undone = new Vector3(1, 1, 1);
  if (helpers.has(parents[model])) position.multiply(above);
  else if (Math.abs(above.x * above.y * above.z) > 1e-27) undone.divide(above);
  if (!helpers.has(model)) undone.multiply(scale);
  return {
    node: { position: position.toArray(), rotation: local.rotation, scale: undone.toArray() },
    helper: { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: scale.toArray() },
  };
}

/** `binds`, which are by model, with any uneven scale moved to the scale helpers. */
export function bindHelpers(
  { helpers }: FbxHierarchy,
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
    const evening = new Vector3().setScalar(median).divide(scale);
    moved.set(model, bind.clone().multiply(new Matrix4().makeScale(...evening.toArray())));
  }
  return moved;
}
