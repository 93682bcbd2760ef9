/** Joins typed arrays end to end, in a new array of type `Type`. */
export function concat<T extends Uint8Array | Uint32Array | Float64Array>(
  Type: new (length: number) => T,
  parts: readonly T[],
): T {
  const whole = new Type(parts.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
