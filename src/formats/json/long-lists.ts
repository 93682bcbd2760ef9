import { decodeText } from '../../base/decode-text';
import { checkLimit } from '../../base/limits';
import { parseJson } from '../../base/parse-json';
import { createTimeSharer } from '../../base/time';
import { concat } from '../concat';

/**
 * Half an hour of motion is 150 MB of JSON, and as a string and as parsed arrays it would take
 * three times that. So each long list of keys is parsed by itself, straight into a typed array.
 */

const LONG_BYTES = 4096;
const [OPEN, CLOSE] = [...'[]'].map((char) => char.charCodeAt(0));
/** What comes before a track's list. No string can hold it, since its quotes would be escaped. */
const LIST_NAME = /[{,]\s*"(times|values)"\s*:\s*$/;
const NAME_BYTES = 64;
/** The key of the object that stands in for a list while the rest is parsed. */
const STAND_IN = '\0list';

type KeyList = Float32Array | Float64Array;

/** Parses JSON that has long lists of times and values. Undefined if it has none, or is not JSON. */
export function parseLongLists(bytes: Uint8Array): unknown {
  const { outline, lists } = liftLists(bytes);
  if (lists.length === 0) return undefined;
  const restore = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(restore);
    if (STAND_IN in value) return lists[Number(value[STAND_IN])];
    for (const [key, item] of Object.entries(value)) Reflect.set(value, key, restore(item));
    return value;
  };
  return restore(tryJson(outline));
}

function liftLists(bytes: Uint8Array): { outline: Uint8Array; lists: KeyList[] } {
  const [parts, lists]: [Uint8Array[], KeyList[]] = [[], []];
  const share = createTimeSharer();
  let [copied, values] = [0, 0];
  for (let end = bytes.indexOf(CLOSE), after = 0; end >= 0; end = bytes.indexOf(CLOSE, after)) {
    const start = after + bytes.subarray(after, end).lastIndexOf(OPEN);
    const isLong = start >= after && end - start >= LONG_BYTES;
    after = end + 1;
    if (!isLong) continue;
    const name = LIST_NAME.exec(
      String.fromCharCode(...bytes.subarray(Math.max(0, start - NAME_BYTES), start)),
    );
    const list = name && tryJson(bytes.subarray(start, after));
    if (!name || !Array.isArray(list) || !list.every((item) => typeof item === 'number')) continue;
    values += list.length;
    checkLimit('keyValues', values);
    const standIn = JSON.stringify({ [STAND_IN]: lists.length });
    lists.push(name[1] === 'times' ? share(new Float64Array(list)) : new Float32Array(list));
    parts.push(bytes.subarray(copied, start), new TextEncoder().encode(standIn));
    copied = after;
  }
  return {
    outline: lists.length > 0 ? concat(Uint8Array, [...parts, bytes.subarray(copied)]) : bytes,
    lists,
  };
}

/** The whole file is parsed again if this fails, so that the error has the right line. */
function tryJson(bytes: Uint8Array): unknown {
  try {
    return parseJson(decodeText(bytes));
  } catch {
    return undefined;
  }
}
