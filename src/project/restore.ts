import { decodeText } from '../base/decode-text';
import { checkLimit } from '../base/limits';
import { parseJson } from '../base/parse-json';
import { blaming, InputError } from '../base/problem';
import { text } from '../base/text';
import { EPSILON_SECONDS } from '../base/time';
import { checkCueNumbers } from './cues/check';
import { explainIssue, placeOf } from './explain';
import { checkLenders } from './lenders';
import { checkListLimits, checkProjectLimits } from './limits';
import { migrate } from './migrate';
import { FORMAT_VERSION, type Project, projectSchema, type Strip } from './schema';
import { restoreTarget } from './targets';

/** Reads the bytes of a `.kasane.json` file. Errors name `name`. */
export function readProject(bytes: Uint8Array, name: string): Project {
  return blaming(name, () => {
    checkLimit('fileBytes', bytes.length);
    return restoreProject(parseJson(decodeText(bytes)));
  });
}

/**
 * The single entry point for stored projects, from files, archives and autosaves. It migrates older
 * versions, validates everything, fills in the defaults and gives layers and strips their ids.
 */
export function restoreProject(stored: unknown): Project {
  checkOutline(stored);
  const parsed = projectSchema.safeParse(migrate(stored), { reportInput: true });
  if (!parsed.success) {
    const { issues } = parsed.error;
    // A misspelt key also makes the right one missing. The misspelling is the more useful error.
    throw explainIssue(issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]);
  }
  let id = 0;
  const characters = parsed.data.characters.map((character, own, cast) => ({
    ...character,
    pins: character.pins.map(({ to, ...pin }, i) => ({
      ...pin,
      ...(to && { to: restoreTarget(cast, own, to, `characters[${own}].pins[${i}].to`) }),
    })),
    looks: character.looks.map(({ at, ...look }, i) => ({
      ...look,
      at:
        at === 'camera' || Array.isArray(at)
          ? at
          : restoreTarget(cast, own, at, `characters[${own}].looks[${i}].at`),
    })),
    layers: character.layers.map((layer) => ({
      ...layer,
      id: ++id,
      weight:
        typeof layer.weight === 'number'
          ? layer.weight
          : layer.weight.toSorted(([a], [b]) => a - b),
      strips: layer.strips.map((strip) => ({ ...strip, id: ++id })),
      cues: layer.cues.map((cue) => ({ ...cue, start: 0, id: ++id })),
      events: layer.events.map((event) => ({ ...event, id: ++id })),
    })),
  }));
  const project: Project = { ...parsed.data, characters };
  checkProjectLimits(project);
  checkLayers(project);
  checkLenders(project);
  return project;
}

/** Checks the version and the limits first, so that a newer or enormous project is never parsed. */
function checkOutline(stored: unknown): void {
  const version: unknown = Object(stored).kasane;
  if (version === undefined) {
    throw new InputError(
      'not-a-project',
      text`It is not a Kasane project: it has no "kasane" key.`,
    );
  }
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new InputError(
      'newer-version',
      text`It was saved by a newer Kasane (format ${version}). This one reads up to format ${FORMAT_VERSION}.`,
    );
  }
  checkListLimits(stored);
  checkKeyNames(stored, []);
}

/** The schema would drop this key from a record of morphs, bones or files without a word. */
function checkKeyNames(value: unknown, path: PropertyKey[]): void {
  if (typeof value !== 'object' || value === null) return;
  if (Object.hasOwn(value, '__proto__')) {
    throw new InputError(
      'bad-value',
      text`${placeOf(path)} cannot have the key "__proto__", which JavaScript reserves.`,
    );
  }
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (typeof inner === 'object') checkKeyNames(inner, [...path, key]);
  }
}

function checkLayers({ characters }: Project): void {
  for (const [c, { layers }] of characters.entries()) {
    for (const [l, { strips, cues }] of layers.entries()) {
      const place = `characters[${c}].layers[${l}]`;
      checkRanges(strips, `${place}.strips`);
      checkRanges(cues, `${place}.cues`);
      checkCueNumbers(cues, `${place}.cues`);
    }
  }
}

function checkRanges(strips: readonly Strip[], list: string): void {
  for (const [index, strip] of strips.entries()) {
    if (strip.in === undefined || strip.out === undefined) continue;
    if (strip.out > strip.in + EPSILON_SECONDS) continue;
    const place = `${list}[${index}]`;
    throw new InputError(
      'bad-value',
      text`${place}: "out" (${strip.out}) must be after "in" (${strip.in}).`,
    );
  }
}
