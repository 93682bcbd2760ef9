import { castActions } from '../cast/actions';
import { joinActions } from '../join/actions';
import { libraryActions } from '../library/actions';
import { liveActions } from '../live/actions';
import { languageActions } from '../locale/actions';
import { linkActions, mediaActions } from '../media/actions';
import { alsoForMedia } from '../media/also-for-media';
import { physicsActions } from '../physics/actions';
import { rangeActions } from '../ranges/actions';
import { sampleActions } from '../samples/samples';
import { timelineActionGroups } from '../timeline/actions';
import { transportActionGroups } from '../transport/actions';
import { viewportActions } from '../viewport/actions';
import { compareActions } from '../viewport/compare/actions';
import { addPoseFix } from '../viewport/pose-fix/actions';
import type { Action } from './action';
import * as file from './file';
import { redo, undo } from './history';
import { panelActions } from './panels';

/** Everything that a user can do, in the groups that menus keep together. */
export const ACTION_GROUPS: readonly (readonly Action[])[] = [
  [file.newProject, file.openProject, file.recentProjects],
  [file.addFiles, file.addFolder],
  [file.saveProject, file.exportClip],
  [undo, redo],
  viewportActions,
  compareActions,
  ...timelineActionGroups.map((group) => group.map(alsoForMedia)),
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
  [file.showSample, ...sampleActions],
  languageActions,
];

export const ACTIONS: readonly Action[] = ACTION_GROUPS.flat();
