import { decodeField, encodeShiftJis, type FieldName } from '../../base/shift-jis';

/** The room that a VMD has for a name in a key, and in an IK switch. */
export const KEY_NAME_BYTES = 15;
export const SWITCH_NAME_BYTES = 20;

/**
 * For each of a motion's names, the index of the model's name that it means, or -1.
 *
 * The closest reading wins: the same name; the same bytes once the model's name is cut to fit a
 * VMD; then the same but for character width, or a cut made before a split character.
 * Among equals the model's first wins, as in MMD.
 */
export function matchNames(motion: readonly FieldName[], model: readonly FieldName[]): number[] {
  const whole = indexBy(model, ({ name }) => [name]);
  const cut = indexBy(model, ({ name }) => cuts(name).map((bytes) => bytes.join()));
  const strict = motion.map(({ name, strayByte }) =>
    strayByte === undefined
      ? (whole.get(name) ?? cut.get(encodeShiftJis(name).join()))
      : cut.get([...encodeShiftJis(name), strayByte].join()),
  );
  const taken = new Set(strict);
  const loose = indexBy(model, ({ name }) =>
    [name, ...cuts(name).map((bytes) => decodeField(bytes).name)].map(plainName),
  );
  return motion.map(({ name, strayByte }, i) => {
    const guess = strayByte === undefined ? loose.get(plainName(name)) : undefined;
    return strict[i] ?? (guess === undefined || taken.has(guess) ? -1 : guess);
  });
}

/** A model's name as a motion states it. */
export interface ModelName {
  name: string;
  /** Whether it may be only the start of the name. */
  isCut: boolean;
}

/** A full field may have lost its last byte to a NUL, and the one before to a split character. */
export function modelNameIn(fieldBytes: number, name: string): ModelName {
  return { name, isCut: encodeShiftJis(name).length >= fieldBytes - 2 };
}

/** Whether a motion's header names a model. It has `?` for whatever Shift_JIS lacks. */
export function namesModel({ name, isCut }: ModelName, model: string): boolean {
  const [stated, own] = [name, decodeField(encodeShiftJis(model)).name].map(plainName);
  return stated !== '' && (isCut ? own.startsWith(stated) : own === stated);
}

/** A name without the difference between `ＩＫ` and `IK`, or `ｾﾝﾀｰ` and `センター`. */
export function plainName(name: string): string {
  return name.normalize('NFKC').trim();
}

function cuts(name: string): Uint8Array[] {
  const bytes = encodeShiftJis(name);
  return [bytes.subarray(0, KEY_NAME_BYTES), bytes.subarray(0, SWITCH_NAME_BYTES)];
}

function indexBy<T>(items: readonly T[], keys: (item: T) => string[]): Map<string, number> {
  const index = new Map<string, number>();
  for (const [i, item] of items.entries()) {
    for (const key of keys(item)) if (!index.has(key)) index.set(key, i);
  }
  return index;
}
