import { text } from '../../base/text';
import { castActions } from './cast';
import { markActions } from './contacts';
import { clipboardActions } from './edit';
import { lipSyncSound, showFace, toggleBlink } from './face';
import * as file from './file';
import { fitAllStrips } from './fit-body';
import { redo, undo } from './history';
import { joinActions } from './join';
import { languageActions } from './language';
import { layerActionGroups } from './layers';
import { libraryActions, showPages } from './library';
import { eventActions, liveActions } from './live';
import { lookActions } from './looks';
import { linkActions, lookThroughCameras, markerActions } from './media';
import { menu, sectionsOf } from './menus';
import { clearPath } from './path';
import { makeSpringy, previewPhysics, showPhysics } from './physics';
import { pinActions } from './pins';
import { startAtDancer } from './place';
import { toggleSeconds, transportActionGroups } from './playback';
import { addPoseFix } from './pose-fix';
import { rangeActions } from './ranges';
import { SAMPLES } from './samples';
import { panelActions, selectionActions } from './select';
import { showFrame, showStage } from './stage';
import { cuttingActions, movingActions } from './strips';
import { fitTimeline, toggleRipple, toggleSnap, zoomIn, zoomOut } from './timeline';
import { compareActions, frameFace, toolActions, viewportActions } from './viewport';
import { findTempoAction, warpActions } from './warp';

export const FILE_MENU = menu(
  text`File`,
  [file.newProject, file.pickProject, file.recentProjects],
  [file.pickAndAddFiles, file.pickAndAddFolder],
  [file.downloadProject, file.exportClip],
);

export const HELP_MENU = menu(
  text`Help`,
  [file.showPalette, file.showShortcuts],
  SAMPLES.map(({ open }) => open),
  [file.downloadPlugin],
  // In both languages, so that it can be found from either.
  [menu(text`Language / 言語`, languageActions)],
);

/** Everything that a user can do. Shortcuts, the palette and the shortcut sheet come from it. */
export const MENU_BAR = [
  FILE_MENU,
  menu(
    text`Edit`,
    [undo, redo],
    clipboardActions,
    [toggleSnap, toggleRipple],
    [
      menu(text`Select`, selectionActions, panelActions),
      menu(text`Named ranges`, rangeActions),
      menu(text`Library`, libraryActions),
    ],
  ),
  menu(
    text`Strip`,
    cuttingActions,
    movingActions,
    linkActions,
    [...joinActions, fitAllStrips],
    [menu(text`Timing`, warpActions), startAtDancer],
    markActions,
  ),
  menu(text`Layer`, ...layerActionGroups, [menu(text`Cues and events`, eventActions)]),
  menu(
    text`Character`,
    toolActions,
    [clearPath],
    [
      addPoseFix,
      menu(text`Pins`, pinActions),
      menu(text`Face and looks`, [showFace, frameFace, toggleBlink, lipSyncSound], lookActions),
    ],
    castActions,
    [makeSpringy],
  ),
  menu(text`Playback`, ...transportActionGroups, [...markerActions, findTempoAction], liveActions, [
    previewPhysics,
  ]),
  menu(
    text`View`,
    viewportActions,
    compareActions,
    [zoomIn, zoomOut, fitTimeline],
    [toggleSeconds],
    [showStage, lookThroughCameras, showFrame],
    showPages(),
    [showPhysics],
  ),
  HELP_MENU,
];

export const SECTIONS = MENU_BAR.flatMap(sectionsOf);
export const ACTIONS = SECTIONS.flatMap(({ actions }) => actions);
