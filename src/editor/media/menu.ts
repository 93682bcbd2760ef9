import type { MenuEntry } from '../actions/menus';
import { copy, cut, duplicate, paste } from '../timeline/clipboard-actions';
import { cuttingActions, deleteSelection } from '../timeline/strip-actions';
import { addBeatGrid, linkActions, lookThroughCameras } from './actions';
import { alsoForMedia } from './also-for-media';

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
