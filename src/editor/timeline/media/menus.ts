import { deleteSelection } from '../../actions/delete';
import { copy, cut, duplicateSelection, pasteAtPlayhead } from '../../actions/edit';
import { lipSyncSound } from '../../actions/face';
import { addBeatGrid, linkActions, lookThroughCameras } from '../../actions/media';
import { withSeparators } from '../../actions/menus';
import { split, trimActions } from '../../actions/strips';
import { findTempoAction } from '../../actions/warp';

const EDITS = [
  cut,
  copy,
  pasteAtPlayhead,
  duplicateSelection,
  deleteSelection,
  split,
  ...trimActions,
];

/** The context menu of each lane. */
export const MEDIA_MENUS = {
  cameras: withSeparators([EDITS, linkActions, [lookThroughCameras]]),
  sounds: withSeparators([EDITS, linkActions, [lipSyncSound, findTempoAction, addBeatGrid]]),
  markers: [deleteSelection, ...linkActions.slice(0, 2)],
};
