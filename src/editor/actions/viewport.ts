import { type Text, text } from '../../base/text';
import type { CameraRequest, Tool } from '../state/view';
import { type Action, type BooleanPreference, togglePreference } from './action';

function cameraAction(
  view: Extract<CameraRequest['view'], string>,
  label: Text,
  key: string,
): Action {
  return {
    id: `view.${view}`,
    label,
    keys: [key],
    whyDisabled: ({ content, view }) =>
      content.getState().cast[view.getState().character]
        ? null
        : text`There is no character to show yet.`,
    run: (editor) => editor.view.setState({ cameraRequest: { view } }),
  };
}

function switchAction(name: BooleanPreference, label: Text, key: string): Action {
  return {
    id: `view.${name}`,
    label,
    keys: [key],
    ...togglePreference(name),
  };
}

/** Choosing the active tool goes back to selecting. */
function toolAction(tool: Tool, label: Text, key: string): Action {
  return {
    id: `tool.${tool}`,
    label,
    keys: [key],
    isChecked: ({ view }) => view.getState().tool === tool,
    run: ({ view }) => view.setState((now) => ({ tool: now.tool === tool ? 'select' : tool })),
  };
}

export const moveTool = toolAction('move', text`Move tool`, 'W');
export const turnTool = toolAction('turn', text`Turn tool`, 'E');
export const poseTool = toolAction('pose', text`Pose fix tool`, 'P');
export const pathTool = toolAction('path', text`Path tool`, 'D');
export const pinTool = toolAction('pin', text`Pin tool`, 'Q');

const frameCast = cameraAction('cast', text`Frame the whole cast`, 'A');
export const frameCharacter = cameraAction('frame', text`Frame the character`, 'F');
export const frameFace = cameraAction('face', text`Frame the face`, '5');
export const frontView = cameraAction('front', text`Front view`, '1');
export const sideView = cameraAction('side', text`Side view`, '3');
export const topView = cameraAction('top', text`Top view`, '7');
export const followCharacter = switchAction('followCharacter', text`Follow the character`, 'C');
export const showSkeleton = switchAction('showSkeleton', text`Show skeleton`, 'B');
export const showShape = switchAction('showShape', text`Show body shape`, 'U');

export const toolActions = [moveTool, turnTool, poseTool, pinTool, pathTool];
export const viewportActions: Action[] = [
  frameCharacter,
  frameCast,
  followCharacter,
  frontView,
  sideView,
  topView,
  showSkeleton,
  showShape,
];

function compareAction(place: 'beside' | 'over', label: Text, key: string): Action {
  return {
    id: `view.compare.${place}`,
    label,
    keys: [key],
    isChecked: ({ preferences }) => preferences.getState().compare === place,
    run: ({ preferences }) =>
      preferences.setState(({ compare }) => ({ compare: compare === place ? 'off' : place })),
  };
}

export const compareBeside = compareAction('beside', text`Compare clips beside the result`, 'G');
const compareOver = compareAction('over', text`Compare clips over the result`, 'Shift+G');
export const onionSkins = switchAction('onionSkins', text`Onion skins`, 'Shift+O');
export const showTrail = switchAction('showTrail', text`Path and footprints`, 'Shift+P');

export const compareActions: Action[] = [compareBeside, compareOver, onionSkins, showTrail];
