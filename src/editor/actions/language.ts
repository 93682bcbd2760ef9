import { type Text, text } from '../../base/text';
import { LANGUAGES } from '../locale/language';
import type { Preferences } from '../state/preferences';
import type { Action } from './action';

function choice(language: Preferences['language'], label: Text): Action {
  return {
    id: `language.${language}`,
    label,
    isChecked: ({ preferences }) => preferences.getState().language === language,
    run: ({ preferences }) => preferences.setState({ language }),
  };
}

export const languageActions: Action[] = [
  choice('browser', text`Same as the browser`),
  choice('en', text`${LANGUAGES.en.name}`),
  choice('ja', text`${LANGUAGES.ja.name}`),
];
