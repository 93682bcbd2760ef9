import { deleteSelection } from '../../actions/delete';
import {
  copySelection,
  cutSelection,
  duplicateSelection,
  pasteAtPlayhead,
} from '../../actions/edit';
import { addBeatGrid, linkActions, lookThroughCameras } from '../../actions/media';
import { withSeparators } from '../../actions/menus';
import { split, trimActions } from '../../actions/strips';

const EDITS = [
  cutSelection,
  copySelection,
  pasteAtPlayhead,
  duplicateSelection,
  deleteSelection,
  split,
  ...trimActions,
];

/** The context menu of each lane. */
export const MEDIA_MENUS = {
  cameras: withSeparators([EDITS, linkActions, [lookThroughCameras]]),
  sounds: withSeparators([EDITS, linkActions, [addBeatGrid]]),
  markers: [deleteSelection, ...linkActions.slice(0, 2)],
};
