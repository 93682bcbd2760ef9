import type { Span } from '../../project/spans';

/** For `memo`. Each edit makes new spans for a layer, so they are compared by value. */
export function sameProps<P extends { span: Span }>(a: P, b: P): boolean {
  for (const key in a) if (key !== 'span' && a[key] !== b[key]) return false;
  return sameSpan(a.span, b.span) && sameSpan(a.span.from, b.span.from);
}

function sameSpan(a: Span | undefined, b: Span | undefined): boolean {
  if (!a || !b) return a === b;
  let key: keyof Span;
  for (key in a) if (key !== 'from' && a[key] !== b[key]) return false;
  return true;
}
