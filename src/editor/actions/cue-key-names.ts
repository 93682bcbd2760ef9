import { type Text, text } from '../../base/text';
import type { Cue, Layer, Project } from '../../project/schema';

/** Parses and checks the keys that users type for cues. */

const MODIFIERS = new Map([
  ...['mod', 'ctrl', 'control', 'cmd', 'command', '⌘'].map((name) => [name, 'Mod'] as const),
  ...['alt', 'option', '⌥'].map((name) => [name, 'Alt'] as const),
  ...['shift', '⇧'].map((name) => [name, 'Shift'] as const),
]);

const NAMED_KEYS = new Map([
  ...[
    ...'Space Enter Escape Backspace Delete Insert Home End PageUp PageDown'.split(' '),
    ...Array.from({ length: 12 }, (_, i) => `F${i + 1}`),
  ].map((name) => [name.toLowerCase(), name] as const),
  ...['Left←', 'Right→', 'Up↑', 'Down↓'].flatMap((way) => {
    const [word, sign] = [way.slice(0, -1), way.slice(-1)];
    return [word, `Arrow${word}`, sign].map(
      (name) => [name.toLowerCase(), `Arrow${word}`] as const,
    );
  }),
  ['esc', 'Escape'],
  ['return', 'Enter'],
]);

/** One printable character. Letter keys of other scripts are named by their Latin letter. */
const CHARACTER = /^[!-~\p{Script=Latin}]$/u;
/** The browser keeps these for opening and closing tabs, so the page never gets them. */
const RESERVED = /^Mod\+(Shift\+)?[NTW]$/i;

/** A key as shortcuts are written, such as `Shift+A` for "shift + a", or null if no press matches. */
export function readKey(typed: string): string | null {
  const parts = typed
    .normalize('NFKC')
    .replace(/\s+/g, '')
    .split(/\+(?!$)/);
  const last = parts.pop() ?? '';
  const held = parts.map((part) => MODIFIERS.get(part.toLowerCase()));
  if (held.includes(undefined)) return null;
  const isCharacter = CHARACTER.test(last);
  // With Shift, a digit or a sign types another sign, which is the one to name.
  if (isCharacter && held.includes('Shift') && !/\p{L}/u.test(last)) return null;
  const key = isCharacter ? last : NAMED_KEYS.get(last.toLowerCase());
  if (!key) return null;
  const modifiers = (['Mod', 'Alt', 'Shift'] as const).filter((name) => held.includes(name));
  const written = [...modifiers, isCharacter && held.length > 0 ? key.toUpperCase() : key].join(
    '+',
  );
  return RESERVED.test(written) ? null : written;
}

/** Why `key` would not fire `cue`, or null if it would. A key fires one cue on a layer. */
export function keyProblem(layer: Layer, cue: Cue, key: string): Text | null {
  if (!readKey(key)) {
    return text`"${key}" is not a key that can fire a cue. Try a letter, a digit, or a name such as Shift+A or F5.`;
  }
  const clash = layer.cues.find((other) => other.id !== cue.id && hasKey(other, key));
  return clash ? text`Cue ${clash.event} of this layer has the key ${key} already.` : null;
}

/** The cues of other layers that the key of `cue` fires along with it. */
export function cuesFiredWith({ characters }: Project, layer: Layer, { key }: Cue): Cue[] {
  if (key === undefined) return [];
  const others = characters.flatMap(({ layers }) => layers).filter(({ id }) => id !== layer.id);
  return others.flatMap(({ cues }) => cues.find((other) => hasKey(other, key)) ?? []);
}

function hasKey(cue: Cue, key: string): boolean {
  const own = readKey(cue.key ?? '');
  return own !== null && own.toUpperCase() === readKey(key)?.toUpperCase();
}
