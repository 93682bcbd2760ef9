import { type BoneInfo, listBones, type Rig } from '../../../rig/rig';
import { boneName } from '../../locale/bone-names';
import { fold } from '../../locale/search';

export interface TreeBone extends BoneInfo {
  depth: number;
  /** The number of its descendants, which follow it directly in the tree's order. */
  descendants: number;
}

/** A rig's bones in depth-first order. */
export function boneTree(rig: Rig): TreeBone[] {
  const byNode = new Map(listBones(rig).map((bone) => [bone.node, bone]));
  const byNumber = new Map<number, TreeBone>();
  for (const node of rig.order) {
    const bone = byNode.get(node);
    if (!bone) continue;
    const depth = (byNumber.get(bone.parent)?.depth ?? -1) + 1;
    byNumber.set(bone.number, { ...bone, depth, descendants: 0 });
  }
  const tree = [...byNumber.values()];
  for (const bone of tree.toReversed()) {
    const parent = byNumber.get(bone.parent);
    if (parent) parent.descendants += bone.descendants + 1;
  }
  return tree;
}

/** The rows to show: all bones whose name, role or number match a search, or else the open ones. */
export function visibleBones(
  tree: readonly TreeBone[],
  closed: ReadonlySet<number>,
  search: string,
): TreeBone[] {
  const wanted = fold(search).trim();
  if (wanted !== '') {
    return tree.filter(
      ({ name, role, number }) =>
        String(number) === wanted ||
        fold(`${name} ${role ? `${role} ${boneName(role)}` : ''}`).includes(wanted),
    );
  }
  const rows: TreeBone[] = [];
  for (let i = 0; i < tree.length; i++) {
    rows.push(tree[i]);
    if (closed.has(tree[i].node)) i += tree[i].descendants;
  }
  return rows;
}
