import { text } from '../../base/text';
import { alsoForMedia } from '../actions/also-for-media';
import { copy, cut, duplicate, paste } from '../actions/edit';
import { joinActions, smartJoin } from '../actions/join';
import { add, layerActionGroups } from '../actions/layers';
import { eventActions } from '../actions/live';
import { addBeatGrid, linkActions, lookThroughCameras } from '../actions/media';
import { type MenuEntry, ruled } from '../actions/menus';
import { selectAll } from '../actions/select';
import {
  clipboardActions,
  cuttingActions,
  deleteSelection,
  movingActions,
} from '../actions/strips';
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

const OF_STRIPS: MenuEntry[] = [
  cut,
  copy,
  paste,
  duplicate,
  ...[deleteSelection, ...cuttingActions.filter(({ id }) => id !== 'strip.stretch')].map(
    alsoForMedia,
  ),
  'separator',
  ...linkActions,
  'separator',
];

/** What a right click offers in each lane. */
export const MEDIA_MENUS = {
  cameras: [...OF_STRIPS, lookThroughCameras],
  sounds: [...OF_STRIPS, addBeatGrid],
  markers: [alsoForMedia(deleteSelection), ...linkActions.slice(0, 2)],
} satisfies Record<string, MenuEntry[]>;
