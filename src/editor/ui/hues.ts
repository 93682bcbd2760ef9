import { playedBy } from '../../project/cues/played';
import type { Character } from '../../project/schema';
import type { FileSummaries } from '../state/clips';
import { useContent, useDocument } from '../state/editor';
import { useCharacterIndex } from '../state/selection';
import { stripStatus } from '../state/strip-status';

/** Easy to tell from each other, and from the accent, which marks the selection. */
const COOL_HUES = [255, 305, 160, 210];
/** Nearer to the accent, so they are taken last. */
const WARM_HUES = [345, 115];
const HUES = [...COOL_HUES, ...WARM_HUES];

/**
 * A hue for each clip's name, given in the order that they were first used. A name prefers one hue,
 * so it seldom changes as others come and go. No hue repeats until all are taken, nor twice running.
 */
export function assignHues(names: Iterable<string>): Map<string, number> {
  const hues = new Map<string, number>();
  let free: number[] = [];
  let last: number | undefined;
  for (const name of new Set(names)) {
    if (free.length === 0) free = HUES;
    const first = hashOf(name) % COOL_HUES.length;
    const wanted = [...COOL_HUES.slice(first), ...COOL_HUES.slice(0, first), ...WARM_HUES];
    const hue = wanted.find((each) => free.includes(each) && each !== last) ?? wanted[0];
    hues.set(name, hue);
    free = free.filter((each) => each !== hue);
    last = hue;
  }
  return hues;
}

const known = new WeakMap<Character, { files: FileSummaries; hues: Map<string, number> }>();

/** The hue of a clip by its name, which is the same on all of the shown character's layers. */
export function useHueOf(): (name: string) => number {
  const index = useCharacterIndex();
  const files = useContent((content) => content.files);
  const character = useDocument(({ committed }) => committed.characters.at(index));
  if (character && known.get(character)?.files !== files) {
    const names = playedBy(character.layers)
      .toSorted((a, b) => a.id - b.id)
      .map((strip) => stripStatus(strip, character.model, files).name);
    known.set(character, { files, hues: assignHues(names) });
  }
  return (name) => (character && known.get(character)?.hues.get(name)) ?? HUES[0];
}

function hashOf(name: string): number {
  return [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 65_521, 0);
}
