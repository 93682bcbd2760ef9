import { type Text, text } from '../../core/text';
import type { Action, Menu } from './action';

export const MENUS: readonly { menu: Menu; label: Text }[] = [
  { menu: 'file', label: text`File` },
  { menu: 'edit', label: text`Edit` },
  { menu: 'layer', label: text`Layer` },
  { menu: 'playback', label: text`Playback` },
  { menu: 'view', label: text`View` },
  { menu: 'help', label: text`Help` },
];

/** One menu's actions, with a rule between those of different groups. */
export function menuEntries(
  groups: readonly (readonly Action[])[],
  menu: Menu,
): (Action | 'separator')[] {
  return groups
    .map((group) => group.filter((action) => action.menu === menu))
    .filter((group) => group.length > 0)
    .flatMap((group, i) => (i === 0 ? group : ['separator' as const, ...group]));
}
