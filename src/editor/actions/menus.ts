import type { Text } from '../../base/text';
import type { Action } from './action';

export interface Menu {
  label: Text;
  entries: readonly MenuEntry[];
}

export type MenuEntry = Action | Menu | 'separator';

/** Joins groups into one list, with a separator between them. */
export function withSeparators(groups: readonly (readonly MenuEntry[])[]): MenuEntry[] {
  return groups.flatMap((group, i) => (i === 0 ? group : ['separator', ...group]));
}

export function menu(label: Text, ...groups: (readonly MenuEntry[])[]): Menu {
  return { label, entries: withSeparators(groups) };
}

/** A menu's own actions, followed by those of each submenu under the submenu's label. */
export function sectionsOf({ label, entries }: Menu): { label: Text; actions: Action[] }[] {
  const items = entries.filter((entry) => entry !== 'separator');
  const actions = items.filter((item) => 'run' in item);
  return [{ label, actions }, ...items.filter((item) => 'entries' in item).flatMap(sectionsOf)];
}
