import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { parseSync, Visitor } from 'vite';

/** Code whose messages never reach the editor. */
const ENGLISH_ONLY = /^src\/(cli|player|testing)\/|\.test\.tsx?$/;

/** The key of each text`…` and t`…` in one module, as `text` would make it. */
export function keysIn(path: string, source: string): string[] {
  const keys: string[] = [];
  new Visitor({
    TaggedTemplateExpression({ tag, quasi }) {
      if (tag.type !== 'Identifier' || !['t', 'text'].includes(tag.name)) return;
      const parts = quasi.quasis.map(({ value }) => value.cooked ?? value.raw);
      keys.push(parts.reduce((key, part, i) => `${key}{${i - 1}}${part}`));
    },
  }).visit(parseSync(path, source).program);
  return keys;
}

/** Every message that the editor can show, with the files that use it. Run from the root. */
export function editorKeys(): Map<string, string[]> {
  const paths = ['app', 'src']
    .flatMap((top) => readdirSync(top, { recursive: true }).map((path) => join(top, String(path))))
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => /\.tsx?$/.test(path) && !ENGLISH_ONLY.test(path))
    .sort();
  const places = new Map<string, string[]>();
  for (const path of paths) {
    for (const key of new Set(keysIn(path, readFileSync(path, 'utf8')))) {
      places.set(key, [...(places.get(key) ?? []), path]);
    }
  }
  return places;
}
