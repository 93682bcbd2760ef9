import { checkProjectLimits } from './limits';
import { restoreProject } from './restore';
import { saveProject } from './save';
import type { Project, Strip } from './schema';

/**
 * Throws an `InputError` if the result of an edit could be saved but never opened again.
 * Only what the edit changed is validated, so that an edit of a long timeline stays quick.
 */
export function checkEdit(before: Project, after: Project): void {
  checkProjectLimits(after);
  try {
    reopen(changedPart(before, after));
  } catch {
    // The error must number the items as the whole project does.
    reopen(after);
  }
}

function reopen(project: Project): void {
  restoreProject(saveProject(project));
}

/** `after`, without those items of its long lists that `before` has too. */
function changedPart(before: Project, after: Project): Project {
  const layers = before.characters.flatMap((character) => character.layers);
  const known = new Set<unknown>([
    ...layers.flatMap(({ strips }) => strips),
    ...layers.flatMap(({ events }) => events),
    ...[before.ranges, before.sounds, before.cameras, before.markers].flat(),
  ]);
  const changed = <Item extends object>(items: Item[]): Item[] =>
    items.filter((item) => !known.has(item));
  return {
    ...after,
    characters: after.characters.map((character) => ({
      ...character,
      layers: character.layers.map((layer) => ({
        ...layer,
        strips: changed(layer.strips).map(withMorphBounds),
        events: changed(layer.events),
      })),
    })),
    ranges: changed(after.ranges),
    sounds: changed(after.sounds),
    cameras: changed(after.cameras),
    markers: changed(after.markers),
  };
}

/** A lip-sync has thousands of keys, and all are in range if the least and the greatest are. */
function withMorphBounds({ morphs, ...strip }: Strip): Strip {
  if (!morphs) return strip;
  const bounded = Object.entries(morphs).map(([name, curve]) => {
    if (typeof curve === 'number') return [name, curve];
    const bound = (pick: typeof Math.min): number[] =>
      curve.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])], curve[0]);
    return [name, [bound(Math.min), bound(Math.max)]];
  });
  return { ...strip, morphs: Object.fromEntries(bounded) };
}
