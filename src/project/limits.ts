import { checkLimit, LIMITS, type Limit } from '../base/limits';
import { InputError } from '../base/problem';
import { type Text, text } from '../base/text';
import { mostAtOnce } from '../base/time';
import type { Project } from './schema';
import { itemsOf, listAt } from './stored-lists';

/** The size limits on a project. Those that depend on its clips are in `layout-limits.ts`. */

const TIMED_LISTS = ['pins', 'looks'] as const;

/** Takes unvalidated JSON, so that it can run before the schema copies every item. */
export function checkListLimits(stored: unknown): void {
  const characters = itemsOf([stored], 'characters');
  checkLimit('characters', characters.length);
  const layers = itemsOf(characters, 'layers');
  checkLimit('layers', layers.length);
  checkLimit('strips', countOf(layers, 'strips'));
  checkLimit('props', countOf(characters, 'props'));
  const scenery = listAt(Object(stored).stage, 'scenery');
  checkLimit('scenery', scenery.length);
  checkLimit('cueStarts', countOf(layers, 'events'));
  checkItems(layers, 'cues');
  checkItems(characters, 'springs');
  checkItems(characters, 'path');
  for (const key of TIMED_LISTS) {
    for (const [index, character] of characters.entries()) {
      checkAt(`characters[${index}].${key}`, 'timed', listAt(character, key).length);
    }
    checkItems(characters, key);
  }
  for (const key of ['ranges', 'sounds', 'cameras', 'markers']) checkItems([stored], key);
  for (const strip of ['strips', 'cues'].flatMap((key) => itemsOf(layers, key))) {
    checkItems([strip], 'warp');
    const contacts = Reflect.get(Object(strip), 'contacts');
    if (contacts) for (const foot of ['leftFoot', 'rightFoot']) checkItems([contacts], foot);
    checkMorphs(strip);
  }
  scenery.forEach(checkMorphs);
  for (const layer of layers) {
    const count = listAt(layer, 'cues').length + listAt(layer, 'events').length;
    if (count <= LIMITS.listItems) continue;
    const what = text`A layer has ${count} cues and events, and the limit is ${LIMITS.listItems}.`;
    throw new InputError('limit', what);
  }
}

/** Refuses a project whose lists are too long, or that starts something after two hours. */
export function checkProjectLimits(project: Project): void {
  checkListLimits(project);
  checkAt('duration', 'seconds', project.duration ?? 0);
  for (const key of ['sounds', 'cameras'] as const) checkTimes(key, project[key], 'start');
  for (const [index, character] of project.characters.entries()) {
    for (const [l, { strips, events }] of character.layers.entries()) {
      checkTimes(`characters[${index}].layers[${l}].strips`, strips, 'start');
      checkTimes(`characters[${index}].layers[${l}].events`, events, 'time');
    }
    for (const key of TIMED_LISTS) {
      // One with no end counts only near its start, since the next one hides it.
      const spans = character[key].map(({ start, end = start, fadeIn, fadeOut }) => ({
        start: start - fadeIn,
        end: end + fadeOut,
      }));
      checkAt(`characters[${index}].${key}`, 'timedAtOnce', mostAtOnce(spans));
    }
  }
}

/** Whether the result of an edit could be opened again. */
export function isWithinLimits(project: Project): boolean {
  try {
    checkProjectLimits(project);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function checkTimes<Key extends string>(
  list: string,
  items: Record<Key, number>[],
  key: Key,
): void {
  const late = items.findIndex((item) => item[key] > LIMITS.seconds);
  if (late >= 0) checkAt(`${list}[${late}].${key}`, 'seconds', items[late][key]);
}

function checkMorphs(holder: unknown): void {
  const morphs = Object(Reflect.get(Object(holder), 'morphs'));
  const names = Object.keys(morphs);
  checkAt('morphs', 'morphs', names.length);
  for (const name of names) checkAt(`morphs.${name}`, 'listItems', listAt(morphs, name).length);
}

function checkItems(holders: unknown[], key: string): void {
  checkAt(key, 'listItems', countOf(holders, key));
}

/** For a limit that several keys share, so that the error has to name the key. */
export function checkAt(key: string | Text, limit: Limit, amount: number): void {
  try {
    checkLimit(limit, amount);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.code, text`${key}: ${error.problem.text}`);
  }
}

function countOf(holders: unknown[], key: string): number {
  return holders.reduce((sum: number, holder) => sum + listAt(holder, key).length, 0);
}
