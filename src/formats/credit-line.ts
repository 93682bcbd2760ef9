import type { Credits } from './asset';

/** Credits as one string, for a format that has a single field for them. */
export function creditLine(credits: Credits | undefined): string | undefined {
  const parts = [credits?.title, credits?.authors.join(', '), credits?.terms];
  return parts.filter(Boolean).join('; ') || undefined;
}
