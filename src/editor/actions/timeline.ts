import { type Text, text } from '../../base/text';
import { clamp } from '../../rig/math';
import { allLayers } from '../state/clips';
import type { Editor } from '../state/editor';
import { fittedTo, type TimeScale, xOf, zoomed } from '../state/scale';
import { type Action, togglePreference } from './action';

function zoomAction(name: string, label: Text, keys: string[], factor: number): Action {
  return {
    id: `timeline.${name}`,
    label,
    keys,
    run(editor) {
      const { time } = editor.transport.getState();
      changeScale(editor, (scale) =>
        zoomed(scale, factor, clamp(xOf(scale, time), 0, scale.widthPixels)),
      );
    },
  };
}

const STEP = 1.5;
export const zoomIn = zoomAction('zoomIn', text`Zoom in on the timeline`, ['+', '='], STEP);
export const zoomOut = zoomAction('zoomOut', text`Zoom out of the timeline`, ['-'], 1 / STEP);

export function fitToProject({ timeline, content, document }: Editor): void {
  const { project } = document.getState();
  // A strip whose file is missing plays nothing, but it has to be seen.
  const starts = allLayers(project).flatMap(({ strips }) => strips.map(({ start }) => start));
  const lastStart = project.duration ?? Math.max(0, ...starts);
  const played = content.getState().durationSeconds;
  const durationSeconds = lastStart > played ? lastStart + 1 : played;
  timeline.setState(({ scale }) => ({ scale: fittedTo(scale, durationSeconds), autoFit: true }));
}

export const fitTimeline: Action = {
  id: 'timeline.fit',
  label: text`Fit the timeline`,
  keys: ['Shift+F'],
  run: fitToProject,
};

export const toggleSnap: Action = {
  id: 'timeline.snap',
  label: text`Snap to frames and edges`,
  keys: ['N'],
  ...togglePreference('snap'),
};

export const toggleRipple: Action = {
  id: 'timeline.ripple',
  label: text`Ripple edits to later strips`,
  keys: ['R'],
  isChecked: ({ timeline }) => timeline.getState().ripple,
  run: ({ timeline }) => timeline.setState(({ ripple }) => ({ ripple: !ripple })),
};

/** Scrolls or zooms the timeline, and turns off automatic fitting. */
export function changeScale({ timeline }: Editor, change: (scale: TimeScale) => TimeScale): void {
  timeline.setState(({ scale }) => ({ scale: change(scale), autoFit: false }));
}
