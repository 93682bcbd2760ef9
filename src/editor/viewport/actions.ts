import { type Text, text } from '../../base/text';
import type { Action } from '../actions/action';
import { flipping, type Switch } from '../actions/switch';
import type { CameraRequest, Tool } from '../state/view';

function cameraAction(view: CameraRequest['view'], label: Text, key: string): Action {
  return {
    id: `view.${view}`,
    label,
    menu: 'view',
    keys: [key],
    whyDisabled: ({ content, view }) =>
      content.getState().cast[view.getState().character]
        ? null
        : text`There is no character to show yet.`,
    run: (editor) => editor.view.setState({ cameraRequest: { view } }),
  };
}

export function switchAction(name: Switch, label: Text, key: string): Action {
  return {
    id: `view.${name}`,
    label,
    menu: 'view',
    keys: [key],
    ...flipping(name),
  };
}

/** Choosing the tool that is in use puts it down. */
function toolAction(tool: Tool, label: Text, key: string): Action {
  return {
    id: `tool.${tool}`,
    label,
    menu: 'character',
    keys: [key],
    isChecked: ({ view }) => view.getState().tool === tool,
    run: ({ view }) => view.setState((now) => ({ tool: now.tool === tool ? 'select' : tool })),
  };
}

export const moveTool = toolAction('move', text`Move tool`, 'W');
export const turnTool = toolAction('turn', text`Turn tool`, 'E');
export const poseTool = toolAction('pose', text`Pose fix tool`, 'P');

const frameCast = cameraAction('cast', text`Frame the whole cast`, 'A');
export const frameCharacter = cameraAction('frame', text`Frame the character`, 'F');
export const frontView = cameraAction('front', text`Front view`, '1');
export const sideView = cameraAction('side', text`Side view`, '3');
export const topView = cameraAction('top', text`Top view`, '7');
export const followCharacter = switchAction('followCharacter', text`Follow the character`, 'C');
export const showSkeleton = switchAction('showSkeleton', text`Show skeleton`, 'B');

export const viewportActions: Action[] = [
  moveTool,
  turnTool,
  poseTool,
  frameCharacter,
  frameCast,
  followCharacter,
  frontView,
  sideView,
  topView,
  showSkeleton,
];
