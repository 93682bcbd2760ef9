import type { Matrix4 } from 'three';
import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import { isInvertible } from '../../rig/transform';
import type { SkinJoint } from '../mesh/polygon-mesh';
import {
  child,
  children,
  type DaeDocument,
  descendants,
  type Element,
  lookUp,
  numbersOf,
} from './document';
import type { DaeHierarchy } from './hierarchy';
import {
  fromRowMajor,
  indexStride,
  inputOf,
  readNames,
  readTable,
  sourceOf,
  toCount,
} from './source';

export interface DaeSkin {
  /** Transforms the geometry into the bind pose's space. */
  bindShape: Matrix4;
  joints: SkinJoint[];
}

export function readSkin(
  document: DaeDocument,
  hierarchy: DaeHierarchy,
  instance: Element,
  skin: Element,
  warnings: Warning[],
): DaeSkin {
  const inputs = child(skin, 'joints');
  const source = sourceOf(document, inputs, 'JOINT');
  const inverseBinds = readTable(sourceOf(document, inputs, 'INV_BIND_MATRIX')).values;
  const findNode = jointFinder(
    document,
    hierarchy,
    instance,
    Boolean(child(source, 'IDREF_array')),
  );
  const names = rejoinNames(readNames(source), Math.floor(inverseBinds.length / 16), findNode);
  const joints = names.map((name, i) => ({
    node: findNode(name),
    inverseBind: fromRowMajor(inverseBinds, 16 * i),
    points: [] as number[],
    weights: [] as number[],
  }));
  forEachInfluence(document, child(skin, 'vertex_weights'), (point, joint, weight) => {
    joints[joint]?.points.push(point);
    joints[joint]?.weights.push(weight);
  });

  const missing = names.filter((_, i) => joints[i].node < 0);
  if (missing.length > 0) {
    const what = text`A skin follows joints that are not in the scene: ${listNames(missing)}.`;
    warnings.push(warning('missing-joint', what));
  }
  return {
    bindShape: fromRowMajor(numbersOf(child(skin, 'bind_shape_matrix'))),
    joints: joints.filter(({ node }) => node >= 0),
  };
}

/** The most words assumed in a joint's name. */
const MOST_NAME_WORDS = 8;

/**
 * Names in a list are separated by spaces, but some exporters also leave spaces inside names. While
 * there are more words than `count`, the longest run that names a node is joined as one.
 */
function rejoinNames(words: string[], count: number, findNode: (name: string) => number): string[] {
  if (count === 0) return words;
  const names: string[] = [];
  for (let at = 0; at < words.length; ) {
    const spare = Math.max(0, names.length + words.length - at - count);
    const run = (length: number): string => words.slice(at, at + length).join(' ');
    let length = Math.min(1 + spare, MOST_NAME_WORDS);
    while (length > 1 && findNode(run(length)) < 0) length--;
    names.push(run(length));
    at += length;
  }
  return names;
}

/**
 * Returns a function that finds a skin's joint by name, or gives -1. A name should be a `sid` under
 * one of the instance's skeleton roots, but exporters also use ids and names, and omit roots.
 */
function jointFinder(
  document: DaeDocument,
  { elements }: DaeHierarchy,
  instance: Element,
  namesAreIds: boolean,
): (name: string) => number {
  const nearby = children(instance, 'skeleton').flatMap((reference) => {
    const root = lookUp(document, reference.text, 'node');
    return root ? [root, ...descendants(root, 'node')] : [];
  });
  const keys = namesAreIds ? ['id', 'sid', 'name'] : ['sid', 'id', 'name'];
  return (name) => {
    for (const scope of [nearby, elements]) {
      for (const key of keys) {
        const element = scope.find(({ attributes }) => attributes[key] === name);
        if (element) return elements.indexOf(element);
      }
    }
    return -1;
  };
}

function forEachInfluence(
  document: DaeDocument,
  table: Element | undefined,
  visit: (point: number, joint: number, weight: number) => void,
): void {
  const weights = readTable(sourceOf(document, table, 'WEIGHT')).values;
  const indices = numbersOf(child(table, 'v'));
  const stride = indexStride(table);
  const jointOffset = toCount(inputOf(table, 'JOINT')?.attributes.offset);
  const weightOffset = toCount(inputOf(table, 'WEIGHT')?.attributes.offset);
  let at = 0;
  for (const [point, count] of numbersOf(child(table, 'vcount')).entries()) {
    for (let k = 0; k < count && at < indices.length; k++, at += stride) {
      visit(point, indices[at + jointOffset], weights[indices[at + weightOffset]]);
    }
  }
}

/** The joints' bind matrices. Where skins disagree, the one with the most joints wins. */
export function bindPoseOf(skins: DaeSkin[]): Map<number, Matrix4> {
  const joints = skins
    .toSorted((a, b) => a.joints.length - b.joints.length)
    .flatMap((skin) => skin.joints)
    .filter(({ inverseBind }) => isInvertible(inverseBind));
  return new Map(joints.map(({ node, inverseBind }) => [node, inverseBind.clone().invert()]));
}
