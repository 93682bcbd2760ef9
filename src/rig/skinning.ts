/**
 * What a model's meshes say of its skeleton. It has an entry for each node that moves some vertex,
 * which holds the weight that the node shares with each other node.
 */
export type Skinning = Map<number, Map<number, number>>;

/** The entry of `node`, made if there is none. */
export function markSkinned(skinning: Skinning, node: number): Map<number, number> {
  const shared = skinning.get(node) ?? new Map<number, number>();
  skinning.set(node, shared);
  return shared;
}

/** Adds one mesh. `joints` index `nodes`, and there are 4 of them and of `weights` for each vertex. */
export function addWeights(
  skinning: Skinning,
  nodes: readonly number[],
  joints: ArrayLike<number>,
  weights: ArrayLike<number>,
): void {
  const entries: (Map<number, number> | undefined)[] = [];
  for (let i = 0; i < weights.length; i++) {
    if (!(weights[i] > 0) || nodes[joints[i]] === undefined) continue;
    entries[joints[i]] ??= markSkinned(skinning, nodes[joints[i]]);
    const shared = entries[joints[i]];
    for (let j = i - (i % 4), end = j + 4; j < end; j++) {
      const other = nodes[joints[j]];
      if (j === i || !(weights[j] > 0) || other === undefined) continue;
      shared?.set(other, (shared.get(other) ?? 0) + weights[i] * weights[j]);
    }
  }
}
