import type { MaskEntry } from '../../../rig/mask';
import { isRole } from '../../../rig/roles';
import { halfWidth } from '../../locale/numbers';

/** A quoted name, or a run up to the next comma. */
const CHUNK = /\s*"((?:[^"]|"")*)"|[^,;、，；]+/g;

/**
 * Parses a typed list. Commas separate entries, and so do spaces between numbers and roles. A name
 * keeps its spaces and full-width letters, and is quoted if it has a comma or looks like a number.
 */
export function parseEntries(typed: string): MaskEntry[] {
  const list = typed.replace(/^\s*\[(.*)\]\s*$/, '$1');
  return [...list.matchAll(CHUNK)].flatMap(([chunk, quoted]) => {
    if (quoted !== undefined) return quoted.replaceAll('""', '"');
    const words = halfWidth(chunk).split(/\s+/).filter(Boolean);
    if (!words.every((word) => isNumber(word) || isRole(word))) return chunk.trim();
    return words.map((word) => (isNumber(word) ? Number(word) : word));
  });
}

/** An empty list is written as the 0 that ends it, since an empty field means no list at all. */
export function formatEntries(entries: readonly MaskEntry[] | undefined): string {
  if (entries?.length === 0) return '0';
  return (entries ?? [])
    .map((entry) => {
      const isPlain =
        typeof entry === 'number' || (parseEntries(entry)[0] === entry && !/^["[]/.test(entry));
      return isPlain ? entry : `"${entry.replaceAll('"', '""')}"`;
    })
    .join(', ');
}

function isNumber(word: string): boolean {
  return /^(-1|\d{1,9})$/.test(word);
}
