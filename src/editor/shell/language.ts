import { text } from '../../base/text';
import { untouchedSample } from '../actions/samples';
import { chooseLanguage, LANGUAGES, type Language, setLanguage } from '../locale/language';
import type { Editor } from '../state/editor';
import { notify } from '../state/notices';

/**
 * Keeps the page in the language that the user chose, or else in the browser's. Settles once the
 * first catalog is in, so that the editor never flashes in English.
 */
export function startLanguage(editor: Editor): Promise<void> {
  const wanted = (): Language =>
    chooseLanguage([editor.preferences.getState().language, ...navigator.languages]);

  async function follow(): Promise<void> {
    const language = wanted();
    const { name, load } = LANGUAGES[language];
    try {
      const catalog = await load();
      if (language !== wanted()) return;
      const isNew = document.documentElement.lang !== language;
      document.documentElement.lang = language;
      setLanguage(language, catalog);
      // A sample's names are translated when it opens, so open it again.
      if (isNew) untouchedSample(editor.session.getState())?.open.run(editor);
    } catch {
      const what = text`${name} could not be loaded. Check the connection, and reload the page.`;
      notify(editor, what, { tone: 'error', outlivesUndo: true });
    }
  }

  editor.preferences.subscribe((now, before) => {
    if (now.language !== before.language) void follow();
  });
  addEventListener('languagechange', follow);
  return follow();
}
