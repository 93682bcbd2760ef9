import { text } from '../../base/text';
import { markActions } from '../actions/contacts';
import { deleteSelection } from '../actions/delete';
import { clipboardActions, pasteAtPlayhead } from '../actions/edit';
import { joinActions, smartJoinAction } from '../actions/join';
import { addLayerAction, layerActionGroups } from '../actions/layers';
import { eventActions } from '../actions/live';
import { type MenuEntry, menu, withSeparators } from '../actions/menus';
import { selectAll } from '../actions/select';
import { cuttingActions, movingActions } from '../actions/strips';
import { fitTimeline } from '../actions/timeline';
import { warpActions } from '../actions/warp';
import type { Selection } from '../state/view';

/** The context menu of the layers. The press has already selected what is under the pointer. */
export function contextActions(kind: Selection['kind']): MenuEntry[] {
  const groups: Partial<Record<Selection['kind'], MenuEntry[][]>> = {
    strips: [
      clipboardActions,
      [...cuttingActions, menu(text`Move`, movingActions)],
      [...joinActions, menu(text`Timing`, warpActions), menu(text`Foot marks`, markActions)],
    ],
    window: [[smartJoinAction], [deleteSelection]],
    event: [eventActions],
    layer: [[pasteAtPlayhead], ...layerActionGroups],
  };
  return withSeparators(
    groups[kind] ?? [
      [addLayerAction, pasteAtPlayhead],
      [selectAll, fitTimeline],
    ],
  );
}
