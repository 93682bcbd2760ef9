import type { Action } from './action';
import { castActions } from './cast';
import { clipboardActions } from './edit';
import * as file from './file';
import { redo, undo } from './history';
import { joinActions } from './join';
import { languageActions } from './language';
import { layerActionGroups } from './layers';
import { libraryActions } from './library';
import { liveActions } from './live';
import { linkActions, mediaActions } from './media';
import { physicsActions } from './physics';
import { transportActionGroups } from './playback';
import { addPoseFix } from './pose-fix';
import { rangeActions } from './ranges';
import { SAMPLES } from './samples';
import { panelActions, selectionActions } from './select';
import { cuttingActions, movingActions } from './strips';
import { fitTimeline, toggleRipple, toggleSnap, zoomIn, zoomOut } from './timeline';
import { compareActions, viewportActions } from './viewport';

/** Menus put a separator between groups. */
export const timelineActionGroups: Action[][] = [
  clipboardActions,
  cuttingActions,
  movingActions,
  selectionActions,
  ...layerActionGroups,
  [zoomIn, zoomOut, fitTimeline],
  [toggleSnap, toggleRipple],
];

/** Everything that a user can do, in the groups that menus keep together. */
export const ACTION_GROUPS: readonly (readonly Action[])[] = [
  [file.newProject, file.pickProject, file.recentProjects],
  [file.pickAndAddFiles, file.pickAndAddFolder],
  [file.downloadProject, file.exportClip],
  [undo, redo],
  viewportActions,
  compareActions,
  ...timelineActionGroups,
  linkActions,
  panelActions,
  joinActions,
  rangeActions,
  [addPoseFix],
  ...transportActionGroups,
  mediaActions,
  liveActions,
  castActions,
  libraryActions,
  physicsActions,
  [file.showPalette, file.showShortcuts],
  SAMPLES.map(({ open }) => open),
  languageActions,
];

export const ACTIONS: readonly Action[] = ACTION_GROUPS.flat();
