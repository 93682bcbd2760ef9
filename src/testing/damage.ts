import fc from 'fast-check';
import { InputError } from '../base/problem';
import { pathsIn } from './json-paths';

/** Random damage to files, for property tests. */

/** `KASANE_DAMAGE_RUNS=5000 KASANE_SEED=2 npx vitest run damage image wav` searches further. */
const RUNS = Number(process.env.KASANE_DAMAGE_RUNS ?? 40);
export const SEED = Number(process.env.KASANE_SEED ?? 1);

interface Damage {
  /** Describes the damage, so that a failure can be reproduced by hand. */
  label: string;
  bytes: Uint8Array;
}

/** Boundary counts and indices, then the floats NaN, infinity, the largest, the smallest and -1. */
const WORDS = [
  0, 1, 2, 0xffff, 0x7fffffff, 0xffffffff, 0x7fc00000, 0x7f800000, 0x7f7fffff, 0x00800000,
  0xbf800000,
];
const NUMBERS = [0, -1, 1, 2, 3, 0.5, 20, 1e-30, 1e-300, 4e9, 3e38, -3e38, 1e308];
const NAMES = ['', '__proto__', 'constructor', 'hips', 'NaN', '\u001b[2J'];
const VALUES = [...NUMBERS, ...NAMES, null, true, [], {}, [[]], undefined];

const below = (count: number): fc.Arbitrary<number> => fc.noBias(fc.nat(count - 1));
const anyOf = <T>(list: readonly T[]): fc.Arbitrary<T> => below(list.length).map((i) => list[i]);
const few = <T>(each: fc.Arbitrary<T>): fc.Arbitrary<T[]> =>
  fc.array(each, { minLength: 1, maxLength: 3 });

function cuts(whole: Uint8Array): fc.Arbitrary<Damage> {
  return below(whole.length).map((end) => ({ label: `cut at ${end}`, bytes: whole.slice(0, end) }));
}

function overwrites(whole: Uint8Array): fc.Arbitrary<Damage> {
  const word = anyOf(WORDS).map((value) => [...new Uint8Array(Uint32Array.of(value).buffer)]);
  const run = fc.oneof(word, fc.tuple(below(256)));
  return few(fc.tuple(below(whole.length), run)).map((changes) => {
    const bytes = whole.slice();
    for (const [at, values] of changes) bytes.set(values.slice(0, bytes.length - at), at);
    return { label: `bytes ${JSON.stringify(changes)}`, bytes };
  });
}

/** Replaces what `pattern` matches. `$&` in a replacement is the original text. */
function rewrites(source: string, pattern: RegExp, replacements: string[]): fc.Arbitrary<Damage> {
  const found = [...source.matchAll(pattern)];
  return few(fc.tuple(anyOf(found), anyOf(replacements))).map((list) => {
    const changes = new Map(list.map(([{ index }, to]) => [index, to]));
    const changed = source.replace(
      pattern,
      (was, at: number) => changes.get(at)?.replaceAll('$&', was) ?? was,
    );
    const label = list.map(([{ index, 0: was }, to]) =>
      JSON.stringify([source.slice(Math.max(0, index - 30), index), was.slice(0, 40), to]),
    );
    return { label: label.join(' '), bytes: new TextEncoder().encode(changed) };
  });
}

/** Keeps the JSON well formed, so that the damage gets past the parser. */
function revalues(source: string): fc.Arbitrary<Damage> {
  const paths = pathsIn(JSON.parse(source)).map(([path]) => path);
  return few(fc.tuple(anyOf(paths), anyOf(VALUES))).map((changes) => {
    const root = JSON.parse(source);
    for (const [path, value] of changes) {
      const holder = path.slice(0, -1).reduce((at, key) => at?.[key], root);
      Reflect.set(Object(holder), path[path.length - 1], structuredClone(value));
    }
    const label = changes.map(([path, value]) => `${path.join('.')} = ${JSON.stringify(value)}`);
    return { label: label.join(', '), bytes: new TextEncoder().encode(JSON.stringify(root)) };
  });
}

/** Truncates or overwrites any file. In a text file, it also changes numbers, words and lines. */
function damageTo(whole: Uint8Array): fc.Arbitrary<Damage> {
  const kinds = [cuts(whole), overwrites(whole)];
  if (whole.includes(0)) return fc.oneof(...kinds, overwrites(whole), overwrites(whole));
  const source = new TextDecoder().decode(whole);
  const numbers = rewrites(source, /(?<![\w+/])-?\d[\d.]*\b/g, NUMBERS.map(String));
  kinds.push(numbers, numbers, rewrites(source, /[a-z]\w+/gi, NAMES));
  if (source.startsWith('{')) kinds.push(revalues(source), revalues(source));
  else kinds.push(rewrites(source, /.+\n/g, ['', '$&$&']));
  return fc.oneof(...kinds);
}

/**
 * Asserts that `use` accepts `whole`, and that for any damage it either returns or throws an
 * `InputError` from one of our own checks.
 */
export async function expectToWithstand(
  whole: Uint8Array,
  use: (bytes: Uint8Array) => unknown,
): Promise<void> {
  await use(whole);
  const property = fc.asyncProperty(damageTo(whole), async ({ label, bytes }) => {
    try {
      await use(bytes);
    } catch (error) {
      if (error instanceof InputError && error.cause === undefined) return;
      throw new Error(`It did not withstand: ${label}`, { cause: error });
    }
  });
  const { failed, errorInstance } = await fc.check(property, { seed: SEED, numRuns: RUNS });
  if (failed) throw errorInstance;
}
