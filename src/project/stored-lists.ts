/** Finds the lists in a project's JSON before it is validated. What is not a list counts as empty. */

export function listAt(holder: unknown, key: string): unknown[] {
  const list = Reflect.get(Object(holder), key);
  return Array.isArray(list) ? list : [];
}

export function itemsOf(holders: unknown[], key: string): unknown[] {
  return holders.flatMap((holder) => listAt(holder, key));
}
