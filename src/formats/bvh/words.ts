/** The slow path for the rare token in a row that is not one plain number. */

const DECIMAL_COMMA = /^[-+]?\d*,\d+(e[-+]?\d+)?$/i;
/** Fixed-width columns leave no room for a space before a long negative number. */
const JOINED_MINUS = /(?<=[^e,;-])(?=-)/i;

interface Word {
  /** NaN for each part that is not a finite float32. */
  numbers: number[];
  hasDecimalComma: boolean;
}

/** A comma is decimal only if it is a number's only one and there is no point. Others separate. */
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
