import { type Matrix4, Vector3 } from 'three';
import { checkLimit } from '../../base/limits';
import { createNode } from '../../rig/rig';
import { readChannel } from './channels';
import { type DaeDocument, descendants, keywordOf } from './document';
import type { DaeHierarchy } from './hierarchy';
import { fromRowMajor } from './source';
import { flattenSteps, productOf } from './transform';

/** How far a key may be from a joint's offset and still be that offset, as a share of its length. */
const TOLERANCE = 2e-3;

/**
 * Blender's "Deform Bones Only" leaves the other bones out of the scene, but still keys each joint
 * in the space of its real parent. On a Rigify rig, that parent has a twin which deforms. Such a
 * joint is moved, in place, under the earlier joint from which its keys give its saved offset.
 */
export function restoreLostParents(document: DaeDocument, hierarchy: DaeHierarchy): void {
  const { elements, steps, nodes } = hierarchy;
  const channels = new Map(
    descendants(document.root, 'channel').map((each) => [each.attributes.target ?? '', each]),
  );
  const isLost = (target: string): boolean =>
    target.endsWith('/transform') && !document.ids.has(target.split('/')[0]);
  if (![...channels.keys()].some(isLost)) return;

  const worlds: Matrix4[] = [];
  const joints: { node: number; inverse: Matrix4 }[] = [];
  for (const [node, { name, parent, position }] of nodes.entries()) {
    const world = productOf(steps[node]);
    worlds.push(parent < 0 ? world : world.premultiply(worlds[parent]));
    if (keywordOf(elements[node], 'type') !== 'JOINT') continue;
    checkLimit('bones', joints.length);

    const element = channels.get(`${elements[node].attributes.id}/transform`);
    const curves = (element && readChannel(document, element)?.curves) ?? [];
    if (curves.length === 16 && steps[node].length === 1) {
      const firstKey = fromRowMajor(curves.map(({ values }) => values[0]));
      const keyed = new Vector3().setFromMatrixPosition(firstKey);
      const isKeyed = (offset: Vector3): boolean =>
        offset.distanceTo(keyed) < TOLERANCE * keyed.length();
      const twin = isKeyed(new Vector3(...position))
        ? undefined
        : joints.find(({ inverse }) =>
            isKeyed(new Vector3().setFromMatrixPosition(world).applyMatrix4(inverse)),
          );
      if (twin) {
        const values = world.clone().premultiply(twin.inverse).transpose().toArray();
        steps[node] = [{ kind: 'matrix', sid: 'transform', values }];
        nodes[node] = createNode(name, twin.node, flattenSteps(steps[node]));
      }
    }
    joints.push({ node, inverse: world.clone().invert() });
  }
}
