import { checkLimit } from '../core/limits';

/** Checks the lengths of a stored project's lists, before the schema makes a copy of each item. */
export function checkOutlineLimits(stored: unknown): void {
  const characters = itemsOf([stored], 'characters');
  checkLimit('characters', characters.length);
  const layers = itemsOf(characters, 'layers');
  checkLimit('layers', layers.length);
  checkLimit('strips', countOf(layers, 'strips'));
  checkLimit('props', countOf(characters, 'props'));
  checkLimit('cueStarts', countOf(layers, 'events'));
  checkLimit('listItems', countOf(layers, 'cues'));
  checkLimit('listItems', countOf(characters, 'springs'));
  for (const key of ['ranges', 'sounds', 'cameras', 'markers']) {
    checkLimit('listItems', countOf([stored], key));
  }
}

function listAt(holder: unknown, key: string): unknown[] {
  const list = Reflect.get(Object(holder), key);
  return Array.isArray(list) ? list : [];
}

function itemsOf(holders: unknown[], key: string): unknown[] {
  return holders.flatMap((holder) => listAt(holder, key));
}

function countOf(holders: unknown[], key: string): number {
  return holders.reduce((sum: number, holder) => sum + listAt(holder, key).length, 0);
}
