import { closest } from 'fastest-levenshtein';

/** A sentence for the user, kept apart from its values so that the editor can translate it. */
export interface Text {
  /** The English sentence, with `{0}`, `{1}`… where the values go. */
  key: string;
  values: TextValue[];
}

export type TextValue = string | number | Text;

/** Translations by English key. */
export type Catalog = Readonly<Record<string, string>>;

/** Tags a template as translatable: text`Line ${line} is empty.` */
export function text(parts: TemplateStringsArray, ...values: TextValue[]): Text {
  return { key: parts.reduce((key, part, i) => `${key}{${i - 1}}${part}`), values };
}

/** Fills in a sentence, in English unless `catalog` has it. */
export function render({ key, values }: Text, catalog?: Catalog): string {
  return (catalog?.[key] ?? key).replace(/\{(\d+)\}/g, (placeholder, index: string) => {
    const value = values[Number(index)] ?? placeholder;
    return typeof value === 'object' ? render(value, catalog) : String(value);
  });
}

/** Lists names for a message, cutting a long list short: `a, b, c and 4 more`. */
export function listNames(names: readonly string[], most = 8): Text {
  const shown = names.slice(0, most).join(', ');
  return names.length > most ? text`${shown} and ${names.length - most} more` : text`${shown}`;
}

/** The one of `known` that is the fewest edits from `word`, for "Did you mean" messages. */
export function nearestWord(word: string, known: readonly string[]): string {
  // The longest wins a tie, so that `fade` gives `fadeIn` and not `file`.
  const names = known.toSorted((a, b) => b.length - a.length);
  const lowerCase = names.map((name) => name.toLowerCase());
  return names[lowerCase.indexOf(closest(word.slice(0, 100).toLowerCase(), lowerCase))];
}
