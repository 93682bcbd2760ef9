import type { Text } from '../../base/text';
import type { Editor } from '../state/editor';
import type { Preferences } from '../state/preferences';

/** One thing that a user can do. Menus, buttons and shortcuts all run the same action. */
export interface Action {
  id: string;
  label: Text;
  /** Such as `S`, `Space`, `Shift+ArrowLeft` or `Mod+Z`, where Mod is Ctrl or ⌘. */
  keys?: string[];
  /** For an action that is a switch or one of a set of choices. */
  isChecked?(editor: Editor): boolean;
  /** Null when the action can run. */
  whyDisabled?(editor: Editor): Text | null;
  run(editor: Editor): void;
}

/** The names of the boolean preferences. */
export type BooleanPreference = {
  [Name in keyof Preferences]: Preferences[Name] extends boolean ? Name : never;
}[keyof Preferences];

/** The `isChecked` and `run` of an action that toggles a preference. */
export function togglePreference(name: BooleanPreference): Pick<Action, 'isChecked' | 'run'> {
  return {
    isChecked: ({ preferences }) => preferences.getState()[name],
    run: ({ preferences }) => preferences.setState((now) => ({ [name]: !now[name] })),
  };
}
