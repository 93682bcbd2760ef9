import { type Text, text } from '../../base/text';
import type { Action, Menu } from './action';

export interface MenuName {
  menu: Menu;
  label: Text;
  /** The parent of a submenu. Without one, it is in the menu bar. */
  within?: Menu;
}

export const MENUS: readonly MenuName[] = [
  { menu: 'file', label: text`File` },
  { menu: 'edit', label: text`Edit` },
  { menu: 'select', label: text`Select`, within: 'edit' },
  { menu: 'ranges', label: text`Named ranges`, within: 'edit' },
  { menu: 'library', label: text`Library`, within: 'edit' },
  { menu: 'strip', label: text`Strip` },
  { menu: 'layer', label: text`Layer` },
  { menu: 'cues', label: text`Cues and events`, within: 'layer' },
  { menu: 'character', label: text`Character` },
  { menu: 'playback', label: text`Playback` },
  { menu: 'view', label: text`View` },
  { menu: 'help', label: text`Help` },
  // In both languages, so that it can be found from either.
  { menu: 'language', label: text`Language / 言語`, within: 'help' },
];

export interface Submenu {
  label: Text;
  entries: readonly MenuEntry[];
}

export type MenuEntry = Action | Submenu | 'separator';

/** One menu's actions and then its submenus. */
export function menuEntries(groups: readonly (readonly Action[])[], menu: Menu): MenuEntry[] {
  const submenus = MENUS.filter(({ within }) => within === menu)
    .map((submenu) => ({ label: submenu.label, entries: menuEntries(groups, submenu.menu) }))
    .filter(({ entries }) => entries.length > 0);
  return withSeparators([
    ...groups.map((group) => group.filter((each) => each.menu === menu)),
    submenus,
  ]);
}

/** Joins groups into one list, with a separator between them. */
export function withSeparators(groups: readonly (readonly MenuEntry[])[]): MenuEntry[] {
  return groups
    .filter((group) => group.length > 0)
    .flatMap((group, i) => (i === 0 ? group : ['separator', ...group]));
}
