import { checkLimit } from '../../base/limits';
import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import { createNode, type RigNode } from '../../rig/rig';
import { emptyScene } from '../problems';
import {
  child,
  children,
  type DaeDocument,
  descendants,
  type Element,
  keywordOf,
  lookUp,
  nameOf,
} from './document';
import { flattenSteps, readSteps, type TransformStep } from './transform';

/** The scene's nodes. An element that is instanced several times is several nodes. */
export interface DaeHierarchy {
  elements: Element[];
  steps: TransformStep[][];
  /** In the pose that the file was saved in, parents first. */
  nodes: RigNode[];
}

export function readDaeHierarchy(document: DaeDocument, warnings: Warning[]): DaeHierarchy {
  const hierarchy: DaeHierarchy = { elements: [], steps: [], nodes: [] };
  const missing = new Set<string>();
  const visit = (holder: Element | undefined, parent: number, depth: number): void => {
    checkLimit('nesting', depth);
    for (const entry of children(holder, 'node', 'instance_node')) {
      const { url } = entry.attributes;
      const element = entry.name === 'node' ? entry : lookUp(document, url, 'node');
      if (!element) {
        missing.add(url ?? '');
        continue;
      }
      const steps = readSteps(element);
      hierarchy.elements.push(element);
      hierarchy.steps.push(steps);
      const count = hierarchy.nodes.push(createNode(nameOf(element), parent, flattenSteps(steps)));
      // Nested instances multiply, so a small file could describe billions of nodes.
      checkLimit('nodes', count);
      visit(element, count - 1, depth + 1);
    }
  };
  visit(findScene(document), -1, 0);

  if (hierarchy.nodes.length === 0) throw emptyScene();
  if (missing.size > 0) {
    const what = text`These nodes are not in the file, and are left out: ${listNames([...missing])}.`;
    warnings.push(warning('missing-node', what));
  }
  const skewed = hierarchy.elements.filter((element) => child(element, 'skew')).map(nameOf);
  if (skewed.length > 0) {
    warnings.push(warning('skew', text`These nodes lose their skew: ${listNames(skewed)}.`));
  }
  return hierarchy;
}

function findScene(document: DaeDocument): Element | undefined {
  const { url } = child(document.root, 'scene', 'instance_visual_scene')?.attributes ?? {};
  return lookUp(document, url, 'visual_scene') ?? descendants(document.root, 'visual_scene').at(0);
}

/** Joints and the nodes that a skin uses. If there are none, all nodes but cameras and lights. */
export function findBones({ elements }: DaeHierarchy, skinned: ReadonlySet<number>): number[] {
  const nodes = [...elements.keys()];
  const joints = nodes.filter((n) => keywordOf(elements[n], 'type') === 'JOINT' || skinned.has(n));
  const isFixture = (node: number): boolean =>
    children(elements[node], 'instance_camera', 'instance_light').length > 0;
  const bones = joints.length > 0 ? joints : nodes.filter((node) => !isFixture(node));
  checkLimit('bones', bones.length);
  return bones;
}
