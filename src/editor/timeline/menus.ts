import { text } from '../../base/text';
import { deleteSelection } from '../actions/delete';
import { clipboardActions, paste } from '../actions/edit';
import { joinActions, smartJoin } from '../actions/join';
import { add, layerActionGroups } from '../actions/layers';
import { eventActions } from '../actions/live';
import { type MenuEntry, ruled } from '../actions/menus';
import { selectAll } from '../actions/select';
import { cuttingActions, movingActions } from '../actions/strips';
import { fit } from '../actions/timeline';
import type { Selection } from '../state/view';

/** What a right click offers. The press has already selected what is under the pointer. */
export function contextActions(kind: Selection['kind']): MenuEntry[] {
  const groups: Partial<Record<Selection['kind'], MenuEntry[][]>> = {
    strips: [
      clipboardActions,
      [...cuttingActions, { label: text`Move`, entries: movingActions }],
      joinActions,
    ],
    window: [[smartJoin], [deleteSelection]],
    event: [eventActions],
    layer: [[paste], ...layerActionGroups],
  };
  return ruled(
    groups[kind] ?? [
      [add, paste],
      [selectAll, fit],
    ],
  );
}
