import { baseName } from '../base/paths';
import type { Credits } from '../formats/asset';
import type { FileSummary } from '../runtime/summary';

type CreditedFile = Pick<FileSummary, 'path' | 'credits'>;

/** Collects the files' authors and terms. Several sets of terms are labelled by source. */
export function gatherCredits(files: readonly CreditedFile[]): Credits {
  const bound = files.filter(({ credits }) => credits?.terms);
  const terms = bound.map(({ path, credits }) =>
    bound.length > 1 ? `${credits?.title ?? baseName(path)}: ${credits?.terms}` : credits?.terms,
  );
  return {
    title: files.find(({ credits }) => credits?.title)?.credits?.title,
    authors: [...new Set(files.flatMap(({ credits }) => credits?.authors ?? []))],
    terms: terms.join('\n\n') || undefined,
  };
}

export function hasCredits({ title, authors, terms }: Credits): boolean {
  return Boolean(title || terms) || authors.length > 0;
}
