import type { Preferences } from '../state/preferences';
import type { Action } from './action';

/** The preferences that are on or off. */
export type Switch = {
  [Name in keyof Preferences]: Preferences[Name] extends boolean ? Name : never;
}[keyof Preferences];

/** The part of an action that shows a preference and flips it. */
export function flipping(name: Switch): Pick<Action, 'isChecked' | 'run'> {
  return {
    isChecked: ({ preferences }) => preferences.getState()[name],
    run: ({ preferences }) => preferences.setState((now) => ({ [name]: !now[name] })),
  };
}
