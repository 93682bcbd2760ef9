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
  const strips = layers.flatMap((layer) => layer.strips);
  const known = new Set<unknown>([
    ...strips,
    ...strips.flatMap(({ morphs = {} }) => Object.values(morphs).filter(Array.isArray)),
    ...layers.flatMap(({ events }) => events),
    ...[before.ranges, before.sounds, before.cameras, before.markers].flat(),
  ]);
  const changed = <Item extends object>(items: Item[]): Item[] =>
    items.filter((item) => !known.has(item));
  const withChangedMorphs = ({ morphs, ...strip }: Strip): Strip => ({
    ...strip,
    morphs:
      morphs && Object.fromEntries(Object.entries(morphs).filter(([, keys]) => !known.has(keys))),
  });
  return {
    ...after,
    characters: after.characters.map((character) => ({
      ...character,
      layers: character.layers.map((layer) => ({
        ...layer,
        strips: changed(layer.strips).map(withChangedMorphs),
        events: changed(layer.events),
      })),
    })),
    ranges: changed(after.ranges),
    sounds: changed(after.sounds),
    cameras: changed(after.cameras),
    markers: changed(after.markers),
  };
}
