import { text } from '../../base/text';
import type { Action } from '../actions/action';
import { type MenuEntry, ruled } from '../actions/menus';
import { joinActions, smartJoin } from '../join/actions';
import { eventActions } from '../live/actions';
import type { Selection } from '../state/view';
import { paste } from './clipboard-actions';
import { add, layerActionGroups } from './layer-actions';
import { selectAll, selectionActions } from './selection-actions';
import { clipboardActions, cuttingActions, deleteSelection, movingActions } from './strip-actions';
import { fit, toggleRipple, toggleSnap, zoomIn, zoomOut } from './view-actions';

/** Menus rule a line between groups. */
export const timelineActionGroups: Action[][] = [
  clipboardActions,
  cuttingActions,
  movingActions,
  selectionActions,
  ...layerActionGroups,
  [zoomIn, zoomOut, fit],
  [toggleSnap, toggleRipple],
];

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
