/** The rare word of a row that is not one plain number. */

const DECIMAL_COMMA = /^[-+]?\d*,\d+(e[-+]?\d+)?$/i;
/** Columns of a fixed width leave no room for a space before a long negative number. */
const JOINED_MINUS = /(?<=[^e,;-])(?=-)/i;

export interface Word {
  /** NaN for each part that is not a number that can be played. */
  numbers: number[];
  hasDecimalComma: boolean;
}

/** Any comma that is not a number's only one, or that stands beside a point, parts two numbers. */
export function readWord(word: string): Word {
  const pieces = word.split(JOINED_MINUS);
  const parts = pieces.flatMap((piece) =>
    piece
      .split(';')
      .flatMap((part) => (DECIMAL_COMMA.test(part) ? part : part.split(',')))
      .filter((part) => part !== ''),
  );
  const numbers = parts.map((part) => Number(part.replace(',', '.')));
  return {
    numbers: numbers.map((value) => (Number.isFinite(Math.fround(value)) ? value : Number.NaN)),
    hasDecimalComma: parts.some((part) => part.includes(',')),
  };
}
