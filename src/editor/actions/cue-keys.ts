import type { Id, Layer, Project } from '../../project/schema';
import { allLayers } from '../state/clips';
import { readKey } from './cue-key-names';
import { matchesShortcut, TEXT_FIELD } from './keys';

/** An event to fire on a layer. */
export interface CueTrigger {
  layer: Id;
  event: number;
}

/** Releases every cue, unless a cue uses this key. */
export const RELEASE_KEY = '0';

/** The keys that new cues get, in order. */
const PAD_KEYS = [...'123456789QWERTYUIOP'];

const TAKES_KEYS = `[role=dialog], [role=menu], [role=listbox], ${TEXT_FIELD}`;

export function freeKey(project: Project): string | undefined {
  const cues = allLayers(project).flatMap((layer) => layer.cues);
  const taken = new Set(cues.map(({ key }) => key?.toUpperCase()));
  return PAD_KEYS.find((key) => !taken.has(key));
}

/** What a key fires: on each layer of every character, the first cue that has it. */
export function triggersOfKey(project: Project, press: KeyboardEvent): CueTrigger[] {
  const { target, isComposing } = press;
  if (isComposing || (target instanceof Element && target.closest(TAKES_KEYS))) return [];
  const layers = allLayers(project);
  const triggers = layers.flatMap(({ id, cues }) => {
    const cue = cues.find(
      ({ key }) => key !== undefined && matchesShortcut(readKey(key) ?? key, press),
    );
    return cue ? [{ layer: id, event: cue.event }] : [];
  });
  if (triggers.length > 0 || !matchesShortcut(RELEASE_KEY, press)) return triggers;
  return releasesOf(layers);
}

/** Event 0 on each layer that has cues, which releases whatever it is playing. */
export function releasesOf(layers: readonly Layer[]): CueTrigger[] {
  return layers.filter(({ cues }) => cues.length > 0).map(({ id }) => ({ layer: id, event: 0 }));
}
