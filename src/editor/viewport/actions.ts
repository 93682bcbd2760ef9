import { type Text, text } from '../../core/text';
import type { Action } from '../actions/action';
import type { CameraRequest } from '../state/view';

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

function switchAction(name: 'followCharacter' | 'showSkeleton', label: Text, key: string): Action {
  return {
    id: `view.${name}`,
    label,
    menu: 'view',
    keys: [key],
    isChecked: ({ preferences }) => preferences.getState()[name],
    run: ({ preferences }) => preferences.setState((state) => ({ [name]: !state[name] })),
  };
}

export const frameCharacter = cameraAction('frame', text`Frame the character`, 'F');
export const frontView = cameraAction('front', text`Front view`, '1');
export const sideView = cameraAction('side', text`Side view`, '3');
export const topView = cameraAction('top', text`Top view`, '7');
export const followCharacter = switchAction('followCharacter', text`Follow the character`, 'C');
export const showSkeleton = switchAction('showSkeleton', text`Show skeleton`, 'B');

export const viewportActions: Action[] = [
  frameCharacter,
  followCharacter,
  frontView,
  sideView,
  topView,
  showSkeleton,
];
