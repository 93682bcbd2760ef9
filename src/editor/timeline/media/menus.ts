import { deleteSelection } from '../../actions/delete';
import { copy, cut, duplicate, paste } from '../../actions/edit';
import { addBeatGrid, linkActions, lookThroughCameras } from '../../actions/media';
import { ruled } from '../../actions/menus';
import { split, trimActions } from '../../actions/strips';

const EDITS = [cut, copy, paste, duplicate, deleteSelection, split, ...trimActions];

/** The context menu of each lane. */
export const MEDIA_MENUS = {
  cameras: ruled([EDITS, linkActions, [lookThroughCameras]]),
  sounds: ruled([EDITS, linkActions, [addBeatGrid]]),
  markers: [deleteSelection, ...linkActions.slice(0, 2)],
};
