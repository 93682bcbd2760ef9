import { castActions } from '../cast/actions';
import { compareActions } from '../compare/actions';
import { joinActions } from '../join/actions';
import { libraryActions } from '../library/actions';
import { liveActions } from '../live/actions';
import { sampleActions } from '../live/samples';
import { physicsActions } from '../physics/actions';
import { addPoseFix } from '../pose-fix/actions';
import { rangeActions } from '../ranges/actions';
import { timelineActions } from '../timeline/actions';
import { transportActions } from '../transport/actions';
import { viewportActions } from '../viewport/actions';
import type { Action } from './action';
import * as file from './file';
import { redo, undo } from './history';

/** Everything that a user can do, in the groups that menus keep together. */
export const ACTION_GROUPS: readonly (readonly Action[])[] = [
  [file.newProject, file.openProject, file.recentProjects],
  [file.addFiles, file.addFolder],
  [file.saveProject, file.exportClip],
  [undo, redo],
  viewportActions,
  compareActions,
  timelineActions,
  joinActions,
  rangeActions,
  [addPoseFix],
  liveActions,
  castActions,
  libraryActions,
  transportActions,
  physicsActions,
  [file.showShortcuts, file.showSample, ...sampleActions],
];

export const ACTIONS: readonly Action[] = ACTION_GROUPS.flat();
