import { useState } from 'react';
import { shallow } from 'zustand/shallow';

export interface CastKeys {
  models: readonly string[];
  keys: readonly number[];
}

/**
 * Characters have no ids, so a key follows its model through the cast, and removing one character
 * rebuilds no other. A new model takes the key of one that left, which shows until it is built.
 */
export function rekey(before: CastKeys, models: readonly string[]): CastKeys {
  const free = new Map(before.keys.map((key, i) => [key, before.models[i]]));
  const kept = models.map((model) => {
    const key = [...free.keys()].find((each) => free.get(each) === model);
    if (key !== undefined) free.delete(key);
    return key;
  });
  const spare = [...free.keys()];
  let last = Math.max(-1, ...before.keys);
  return { models, keys: kept.map((key) => key ?? spare.shift() ?? ++last) };
}

export function useCastKeys(models: readonly string[]): readonly number[] {
  const [known, setKnown] = useState<CastKeys>({ models: [], keys: [] });
  if (shallow(known.models, models)) return known.keys;
  const next = rekey(known, models);
  setKnown(next);
  return next.keys;
}
