import type { Catalog } from '../../src/base/text';

/** Where a catalog and the source disagree, as lists of keys. */
interface Audit {
  /** In the source, with no translation. */
  missing: string[];
  /** Translated, and no longer in the source. */
  stale: string[];
  /** Translated in more than one area. */
  repeated: string[];
  /** Translated with different placeholders from the English. */
  mismatched: string[];
}

export function audit(keys: readonly string[], areas: readonly Catalog[]): Audit {
  const entries = areas.flatMap((area) => Object.entries(area));
  const translated = entries.map(([key]) => key);
  return {
    missing: keys.filter((key) => !entries.some(([other, words]) => other === key && words)),
    stale: translated.filter((key) => !keys.includes(key)),
    repeated: translated.filter((key, i) => translated.indexOf(key) !== i),
    mismatched: entries
      .filter(([key, words]) => placeholders(key) !== placeholders(words))
      .map(([key]) => key),
  };
}

function placeholders(sentence: string): string {
  return [...new Set(sentence.match(/\{\d+\}/g))].sort().join();
}
