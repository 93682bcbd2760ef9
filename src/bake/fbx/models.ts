import { Matrix4 } from 'three';
import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import { type EulerOrder, nearestAngles } from '../../formats/euler';
import type { FbxMesh, FbxModel } from '../../formats/fbx/write/scene';
import type { Vec3 } from '../../rig/math';
import { ancestors, chainsTo, listBones, type Rig } from '../../rig/rig';
import { type Transform, toMatrix } from '../../rig/transform';
import { createNamer, foldName, toObjectName } from '../names';
import { toDegrees, USUAL_ORDER } from './rotations';

/** A mesh, and where it goes. */
export interface PlacedMesh {
  name: string;
  /** The node that holds it, or -1. A skinned mesh only takes its name from that node. */
  node: number;
  /** Whether it is another file's, and so never takes the place of `node`. */
  isProp?: boolean;
  /** Absent in a file that has only motion. */
  mesh?: FbxMesh;
  isSkinned: boolean;
}

const IDENTITY: Transform = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

/**
 * The file's tree of models, parents first. It has the skeleton, whatever hangs from that, and the
 * meshes with the nodes above them. `binds` has the joints whose bind pose is known.
 */
export function layOutModels(
  rig: Rig,
  orders: EulerOrder[],
  meshes: PlacedMesh[],
  binds: ReadonlyMap<number, Matrix4>,
  warnings: Warning[],
): FbxModel[] {
  const bones = new Set([...rig.bones, ...binds.keys()]);
  const isUnderBone = (node: number): boolean => ancestors(rig, node).some((n) => bones.has(n));
  const skeleton = new Set(chainsTo(rig, bones));
  const holders = meshes.flatMap(({ node, isSkinned }) => (isSkinned ? [] : [node]));
  const skinHolders = new Set(meshes.flatMap(({ node, isSkinned }) => (isSkinned ? [node] : [])));
  const attached = rig.order.filter((node) => isUnderBone(node) && !skinHolders.has(node));
  const kept = chainsTo(rig, [...bones, ...holders, ...attached]);
  const { names, nameOf } = nameNodes(rig, kept, warnings);

  const models = new Map<number, FbxModel>();
  for (const node of kept) {
    const own = rig.nodes[node];
    const model = createModel(names[node], models.get(own.parent), own, orders[node]);
    // A group between two bones is a joint too, since importers split a skeleton at anything else.
    const isJoint = bones.has(node) || (skeleton.has(node) && isUnderBone(node));
    models.set(node, { ...model, node, isJoint, bind: binds.get(node) ?? model.bind });
  }
  const added: FbxModel[] = [];
  const free = new Set(kept.filter((node) => !skeleton.has(node)));
  for (const { name, node, mesh, isSkinned, isProp } of meshes) {
    const holder = models.get(node);
    if (holder && !isSkinned && !isProp && free.delete(node)) {
      holder.mesh = mesh;
      continue;
    }
    const wanted = (!holder && toObjectName(rig.nodes[node]?.name ?? '')) || toObjectName(name);
    // The name is claimed even with no mesh, so that it is the same in every file of an export.
    const model = createModel(nameOf(wanted || 'Mesh'), isSkinned ? undefined : holder);
    if (mesh) added.push({ ...model, mesh });
  }
  return [...models.values(), ...added];
}

function createModel(
  name: string,
  parent: FbxModel | undefined,
  transform: Transform = IDENTITY,
  order: EulerOrder = USUAL_ORDER,
): FbxModel {
  const angles = nearestAngles([0, 0, 0], transform.rotation, 0, order);
  const rest = {
    position: tidy(transform.position),
    rotation: tidy(toDegrees(angles, order)),
    scale: tidy(transform.scale),
  };
  const bind = toMatrix(transform).premultiply(parent?.bind ?? new Matrix4());
  return { name, parent, isJoint: false, rest, order, bind };
}

/** Takes out the rounding that would show as a scale of 0.9999999, or a turn of 1e-14. */
function tidy([x, y, z]: Vec3): Vec3 {
  const snap = (value: number): number =>
    Math.abs(value - Math.round(value)) < 2e-6 ? Math.round(value) + 0 : value;
  return [snap(x), snap(y), snap(z)];
}

/**
 * Gives each of `nodes` a name of its own, as engines find bones by name and Unreal ignores case.
 * Bones choose first. Returns the names by node, and the namer, for models that are not nodes.
 */
function nameNodes(
  rig: Rig,
  nodes: number[],
  warnings: Warning[],
): { names: string[]; nameOf(name: string): string } {
  const fallbacks = new Map(listBones(rig).map((b) => [b.node, b.role ?? `bone${b.number}`]));
  const all = [...new Set([...rig.bones, ...nodes])];
  const names: string[] = [];
  const nameOf = createNamer('_');
  const seen = new Set<string>();
  // Names that can stay are claimed before any other is numbered into them.
  for (const node of all) {
    const { name } = rig.nodes[node];
    if (name && name === toObjectName(name) && !seen.has(foldName(name)))
      names[node] = nameOf(name);
    seen.add(foldName(name));
  }
  const changes: string[] = [];
  for (const node of all.filter((each) => !names[each])) {
    const { name } = rig.nodes[node];
    names[node] = nameOf(toObjectName(name) || (fallbacks.get(node) ?? `node${node + 1}`));
    if (name && fallbacks.has(node)) changes.push(`${name} → ${names[node]}`);
  }
  const what = text`Engines need a distinct name for each bone, so these were renamed: ${listNames(changes)}.`;
  if (changes.length > 0) warnings.push(warning('bones-renamed', what));
  return { names, nameOf };
}
