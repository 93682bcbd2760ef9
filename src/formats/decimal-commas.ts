import { type Text, text } from '../base/text';

/**
 * A program in a European locale may write 1,5 for 1.5, even where commas also part the numbers.
 * Knowing how many numbers there should be is often enough to tell the two kinds of comma apart.
 */

const INTEGER = /^[-+]?(0|[1-9]\d*)$/;
const FRACTION = /^\d+(e[-+]?\d+)?$/i;
/** No whole number is written with a zero in front. */
const ONLY_A_FRACTION = /^0\d/;

/**
 * Reads `list`, which has more than `count` items between its commas, as `count` numbers.
 * Undefined if decimal commas cannot account for the extra items.
 */
export function readDecimalCommas(list: string, count: number): number[] | 'ambiguous' | undefined {
  if (list.includes('.')) return undefined;
  const words = list.trim().split(',');
  // Entry i is for the comma before word i. One that has a space beside it parts two numbers.
  const mayBeDecimal = words.map(
    (word, i) => i > 0 && INTEGER.test(words[i - 1].trimStart()) && FRACTION.test(word.trimEnd()),
  );
  const isDecimal = words.map((word, i) => mayBeDecimal[i] && ONLY_A_FRACTION.test(word));
  const isOpen = (i: number): boolean => mayBeDecimal[i] && !isDecimal[i] && !isDecimal[i + 1];
  const open = words.map((_, i) => isOpen(i));
  const wanted = words.length - count - isDecimal.filter(Boolean).length;

  if (wanted !== 0) {
    // Two commas in a row cannot both be decimal, so a run of open ones holds at most every other
    // one. It does so in one way if its length is odd, and any fewer can be placed in several.
    let most = 0;
    let hasSlack = false;
    for (let i = 0; i < words.length; i++) {
      if (!open[i]) continue;
      if (isDecimal[i - 1]) hasSlack ||= !open[i + 1];
      else {
        isDecimal[i] = true;
        most++;
      }
    }
    if (wanted < 0 || wanted > most) return undefined;
    if (wanted < most || hasSlack) return 'ambiguous';
  }
  return words.flatMap((word, i) => {
    if (isDecimal[i]) return [];
    return Number(isDecimal[i + 1] ? `${word}.${words[i + 1]}` : word);
  });
}

export function ambiguousCommas(name: string, line: number): Text {
  return text`"${name}" on line ${line} has too many numbers, and it is not clear which of its commas are decimal ones. Write decimals with a point.`;
}
