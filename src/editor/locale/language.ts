import { createStore, useStore } from 'zustand';
import { type Catalog, render, type Text, type TextValue, text } from '../../base/text';

/** The languages of the editor, each under its own name, with the catalog that it loads. */
export const LANGUAGES = {
  en: { name: 'English', load: async (): Promise<Catalog> => ({}) },
  ja: {
    name: '日本語',
    load: async (): Promise<Catalog> => (await import('./ja/index')).JAPANESE,
  },
} as const;

export type Language = keyof typeof LANGUAGES;

/** A page has one language at a time, so this is the only global store. */
const current = createStore<{ language: Language; catalog?: Catalog }>(() => ({ language: 'en' }));

/** The first of `tags`, such as `ja-JP`, that the editor supports, or else English. */
export function chooseLanguage(tags: readonly string[]): Language {
  const codes = tags.map((tag) => tag.split('-')[0].toLowerCase());
  return codes.find((code): code is Language => Object.hasOwn(LANGUAGES, code)) ?? 'en';
}

/** Sets the catalog that `say` and `t` translate from. */
export function setLanguage(language: Language, catalog: Catalog): void {
  current.setState({ language, catalog });
}

/** The current language. The component renders again when it changes. */
export function useLanguage(): Language {
  return useStore(current, ({ language }) => language);
}

/** A sentence in the user's language. */
export function say(what: Text): string {
  return render(what, current.getState().catalog);
}

/** Tags a template as a sentence to show now: t`Add layer`. */
export function t(parts: TemplateStringsArray, ...values: TextValue[]): string {
  return say(text(parts, ...values));
}
