import { type Text, text } from '../base/text';

/**
 * A program in a European locale may write 1,5 for 1.5, even where commas also separate numbers.
 * Knowing how many numbers there should be is often enough to tell the two kinds of comma apart.
 */

const INTEGER = /^[-+]?(0|[1-9]\d*)$/;
const FRACTION = /^\d+(e[-+]?\d+)?$/i;
/** An integer never has a leading zero. */
const ONLY_A_FRACTION = /^0\d/;

/**
 * Reads `list`, which has more than `count` items between its commas, as `count` numbers.
 * Undefined if decimal commas cannot account for the extra items.
 */
export function readDecimalCommas(list: string, count: number): number[] | 'ambiguous' | undefined {
  if (list.includes('.')) return undefined;
  const words = list.trim().split(',');
  // Entry i is for the comma before word i. A comma with a space beside it is a separator.
  const mayBeDecimal = words.map(
    (word, i) => i > 0 && INTEGER.test(words[i - 1].trimStart()) && FRACTION.test(word.trimEnd()),
  );
  const isDecimal = words.map((word, i) => mayBeDecimal[i] && ONLY_A_FRACTION.test(word));
  const isOpen = (i: number): boolean => mayBeDecimal[i] && !isDecimal[i] && !isDecimal[i + 1];
  const open = words.map((_, i) => isOpen(i));
  const wanted = words.length - count - isDecimal.filter(Boolean).length;

  if (wanted !== 0) {
    // Two commas in a row cannot both be decimal, so in a run of undecided commas at most every
    // other one is. Only a run of odd length that holds that maximum has a single solution.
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
