/** Every value inside some JSON, with the keys that lead to it. */
export function pathsIn(json: unknown): [path: string[], value: unknown][] {
  if (typeof json !== 'object' || json === null) return [];
  return Object.entries(json).flatMap(([key, inner]): [string[], unknown][] => [
    [[key], inner],
    ...pathsIn(inner).map(([path, value]): [string[], unknown] => [[key, ...path], value]),
  ]);
}

/** A copy of some JSON with one value set, even under the key `__proto__`. */
export function withValueAt(json: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValueAt(Reflect.get(Object(json), key), rest, value);
  return Array.isArray(json) ? json.with(Number(key), inner) : { ...Object(json), [key]: inner };
}
