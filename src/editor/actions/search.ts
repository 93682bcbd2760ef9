import { say } from '../locale/language';
import { matcher } from '../locale/search';
import type { Editor } from '../state/editor';
import type { Action } from './action';
import { SECTIONS } from './table';

/** An action as the command palette lists it. */
export interface Command {
  action: Action;
  label: string;
  /** The name of its menu. */
  place: string;
  whyDisabled: string | undefined;
}

/**
 * The actions whose name and menu hold every word of `query`. Those that can run come first, and
 * among them, names that begin with it, then names that hold it with no help from the menu's.
 */
export function findCommands(editor: Editor, query: string): Command[] {
  const matches = matcher(query);
  const rank = ({ label, whyDisabled }: Command): number => {
    const begins = matches(label.slice(0, query.trim().length));
    return (whyDisabled ? 3 : 0) + (begins ? 0 : matches(label) ? 1 : 2);
  };
  return SECTIONS.flatMap(({ actions, label: place }) =>
    actions.map((action): Command => {
      const reason = action.whyDisabled?.(editor);
      const whyDisabled = reason ? say(reason) : undefined;
      return { action, label: say(action.label), place: say(place), whyDisabled };
    }),
  )
    .filter(({ label, place }) => matches(`${label} ${place}`))
    .sort((a, b) => rank(a) - rank(b));
}
