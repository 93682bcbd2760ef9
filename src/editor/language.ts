import { render, type Text, type TextValue, text } from '../core/text';

/** A sentence in the user's language. */
export function say(what: Text): string {
  return render(what);
}

/** Tags a template as a sentence to show now: t`Add layer`. */
export function t(parts: TemplateStringsArray, ...values: TextValue[]): string {
  return say(text(parts, ...values));
}
