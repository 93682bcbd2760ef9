import { checkLimit } from '../../base/limits';
import { decodeField, type FieldName } from '../../base/name-field';
import { isSameList } from '../../base/time';
import { MMD_FPS } from '../../rig/mmd/types';

/** Numbers the names of a file in the order that they first appear. */
export class Names {
  readonly list: FieldName[] = [];
  private readonly indices = new Map<string, number>();
  private last: { field: ArrayLike<number>; index: number } = { field: [], index: -1 };

  constructor(private readonly limit: 'bones' | 'morphs') {}

  /** Bytes after a NUL in the field are junk, and are ignored. */
  indexOf(field: Uint8Array): number {
    // Most files list a bone's keys together.
    if (isSameList(field, this.last.field)) return this.last.index;
    let key = '';
    for (let i = 0; i < field.length && field[i] !== 0; i++) key += String.fromCharCode(field[i]);
    let index = this.indices.get(key);
    if (index === undefined) {
      index = this.list.push(decodeField(field)) - 1;
      checkLimit(this.limit, this.list.length);
      this.indices.set(key, index);
    }
    this.last = { field, index };
    return index;
  }
}

export interface VmdKey {
  target: number;
  frame: number;
}

/** The keys of one bone or morph, in time order. */
interface KeyGroup<T extends VmdKey> {
  target: number;
  keys: T[];
  times: Float64Array;
}

/** Sorts keys by target and frame. Of those that repeat a frame, the last wins, as in MMD. */
export function sortKeys<T extends VmdKey>(all: readonly T[]): KeyGroup<T>[] {
  const lists = new Map<number, T[]>();
  for (const key of all) {
    const list = lists.get(key.target);
    if (list) list.push(key);
    else lists.set(key.target, [key]);
  }
  return [...lists].map(([target, list]) => {
    list.sort((a, b) => a.frame - b.frame);
    const keys = list.filter(({ frame }, i) => frame !== list[i + 1]?.frame);
    const times = Float64Array.from(keys, ({ frame }) => frame / MMD_FPS);
    checkLimit('seconds', times[times.length - 1]);
    return { target, keys, times };
  });
}
