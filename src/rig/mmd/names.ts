import { charactersAfter, type FieldName, fieldBytes } from '../../base/name-field';

/** The room that a VMD has for a name in a key, and in an IK switch. */
export const KEY_NAME_BYTES = 15;
export const SWITCH_NAME_BYTES = 20;
const ROOMS = [KEY_NAME_BYTES, SWITCH_NAME_BYTES];

/**
 * For each of a motion's names, the index of the model's name that it means, or -1.
 *
 * The closest reading wins: the same name; the same bytes once the model's name is cut to fit a
 * VMD; then the same but for character width, or a cut made before a split character.
 * Among equals the model's first wins, as in MMD.
 */
export function matchNames(motion: readonly FieldName[], model: readonly FieldName[]): number[] {
  const names = model.map(({ name }) => name);
  const written = names.map(asWritten);
  const loose = names.map((name, i) =>
    [name, ...ROOMS.map((room) => cutTo(written[i], room))].map(plainName),
  );
  const strict = motion.map((field) => {
    const whole = field.strayByte === undefined ? names.indexOf(field.name) : -1;
    return whole >= 0 ? whole : written.findIndex(holds(field));
  });
  return motion.map((field, i) => {
    if (strict[i] >= 0 || field.strayByte !== undefined) return strict[i];
    const wanted = plainName(field.name);
    const isWanted = (name: string): boolean =>
      name.length === wanted.length && startsAs(name, wanted);
    const guess = loose.findIndex((spellings) => spellings.some(isWanted));
    return strict.includes(guess) ? -1 : guess;
  });
}

/** Whether a model's name, cut to fit if it has to be, gives a field's bytes. */
function holds(field: FieldName): (name: string) => boolean {
  const stated = asWritten(field.name);
  const isFull = ROOMS.includes(fieldBytes(field));
  if (field.strayByte === undefined) {
    return (name) => (isFull || name.length === stated.length) && startsAs(name, stated);
  }
  const next = isFull ? charactersAfter(field.strayByte) : [];
  return (name) => startsAs(name, stated) && next.includes(name[stated.length]);
}

/** A field has `?` for whatever Shift_JIS lacks. */
function startsAs(name: string, stated: string): boolean {
  for (let i = 0; i < stated.length; i++) {
    if (name[i] !== stated[i] && !(stated[i] === '?' && name[i] > '\x7f')) return false;
  }
  return true;
}

/** The whole characters of a name that fit in `room` bytes. */
function cutTo(name: string, room: number): string {
  let cut = name.slice(0, room);
  while (fieldBytes({ name: cut }) > room) cut = cut.slice(0, -1);
  return cut;
}

/** Characters that are written with another's code, and so are read back as that one. */
const READ_AS: Record<string, string> = {
  '¢': '￠',
  '£': '￡',
  '¥': '\\',
  '¬': '￢',
  '‖': '∥',
  '‾': '~',
  '−': '－',
  '〜': '～',
};

/** A name as it comes back from Shift_JIS, as far as that can be told with no table. */
function asWritten(name: string): string {
  return [...name].map((each) => READ_AS[each] ?? (each.length > 1 ? '?' : each)).join('');
}

/** A model's name as a motion states it. */
export interface ModelName {
  name: string;
  /** Whether it may be only the start of the name. */
  isCut: boolean;
}

/** A full field may have lost its last byte to a NUL, and the one before to a split character. */
export function modelNameIn(room: number, name: string): ModelName {
  return { name, isCut: fieldBytes({ name }) >= room - 2 };
}

/** Whether a motion's header names a model. */
export function namesModel({ name, isCut }: ModelName, model: string): boolean {
  const [stated, own] = [name, model].map((each) => plainName(asWritten(each)));
  return stated !== '' && (isCut || own.length === stated.length) && startsAs(own, stated);
}

/** A name without the difference between `ＩＫ` and `IK`, or `ｾﾝﾀｰ` and `センター`. */
export function plainName(name: string): string {
  return name.normalize('NFKC').trim();
}
