import { type Text, text } from '../../base/text';
import { EPSILON_SECONDS } from '../../base/time';
import { edgeTimes } from '../state/edges';
import type { Editor } from '../state/editor';
import { playedRange, playheadFrame, seek } from '../state/playhead';
import { type Action, togglePreference } from './action';

export const togglePlay: Action = {
  id: 'playback.toggle',
  label: text`Play or pause`,
  keys: ['Space'],
  run(editor) {
    const { playing, time } = editor.transport.getState();
    const { start, end } = playedRange(editor);
    if (playing) editor.transport.setState({ playing: false, time: playheadFrame(editor) });
    else
      editor.transport.setState({
        playing: true,
        time: time < end - EPSILON_SECONDS ? time : start,
      });
  },
};

function stepBy(id: string, label: Text, key: string, frames: number): Action {
  return {
    id,
    label,
    keys: [key],
    run(editor) {
      editor.transport.setState({ playing: false });
      seek(editor, playheadFrame(editor) + frames / editor.document.getState().project.fps);
    },
  };
}

export const stepBack = stepBy('playback.back', text`Previous frame`, 'ArrowLeft', -1);
export const stepForward = stepBy('playback.forward', text`Next frame`, 'ArrowRight', 1);

export const goToStart: Action = {
  id: 'playback.start',
  label: text`Go to start`,
  keys: ['Home'],
  run: (editor) => seek(editor, playedRange(editor).start),
};

export const goToEnd: Action = {
  id: 'playback.end',
  label: text`Go to end`,
  keys: ['End'],
  run: (editor) => editor.transport.setState({ playing: false, time: playedRange(editor).end }),
};

function goToEdge(id: string, label: Text, key: string, direction: 1 | -1): Action {
  return {
    id,
    label,
    keys: [key],
    run(editor) {
      const { time } = editor.transport.getState();
      const ahead = edgeTimes(editor).filter((at) => (at - time) * direction > EPSILON_SECONDS);
      seek(editor, ahead.at(direction > 0 ? 0 : -1) ?? time);
    },
  };
}

export const toggleLoop: Action = {
  id: 'playback.loop',
  label: text`Loop playback`,
  keys: ['L'],
  ...togglePreference('loopPlayback'),
};

/** Puts one end of the play range at `time`. If it passes the other end, that end is reset. */
export function setRangeEdge(editor: Editor, edge: 'start' | 'end', time: number): void {
  const frame = 1 / editor.document.getState().project.fps;
  const { durationSeconds } = editor.content.getState();
  const { start, end } = editor.transport.getState().range ?? { start: 0, end: durationSeconds };
  const passes = (edge === 'start' ? end - time : time - start) <= EPSILON_SECONDS;
  const range =
    edge === 'start'
      ? { start: time, end: passes ? Math.max(durationSeconds, time + frame) : end }
      : { start: passes ? 0 : start, end: Math.max(time, frame) };
  editor.transport.setState({ range });
}

export const startRange: Action = {
  id: 'playback.rangeStart',
  label: text`Start play range here`,
  keys: ['I'],
  run: (editor) => setRangeEdge(editor, 'start', playheadFrame(editor)),
};

export const endRange: Action = {
  id: 'playback.rangeEnd',
  label: text`End play range here`,
  keys: ['O'],
  run: (editor) => setRangeEdge(editor, 'end', playheadFrame(editor)),
};

export const clearRange: Action = {
  id: 'playback.rangeClear',
  label: text`Clear play range`,
  keys: ['Alt+X'],
  whyDisabled: ({ transport }) => (transport.getState().range ? null : text`No play range is set.`),
  run: ({ transport }) => transport.setState({ range: undefined }),
};

export const toggleSeconds: Action = {
  id: 'view.seconds',
  label: text`Show time in seconds`,
  keys: ['T'],
  isChecked: ({ preferences }) => preferences.getState().timeUnit === 'seconds',
  run: ({ preferences }) =>
    preferences.setState((now) => ({ timeUnit: now.timeUnit === 'frames' ? 'seconds' : 'frames' })),
};

/** Menus put a separator between groups. */
export const transportActionGroups: Action[][] = [
  [togglePlay, toggleLoop],
  [
    stepBack,
    stepForward,
    stepBy('playback.back10', text`Back ten frames`, 'Shift+ArrowLeft', -10),
    stepBy('playback.forward10', text`Forward ten frames`, 'Shift+ArrowRight', 10),
    goToEdge('playback.previousEdge', text`Previous strip edge`, 'PageUp', -1),
    goToEdge('playback.nextEdge', text`Next strip edge`, 'PageDown', 1),
    goToStart,
    goToEnd,
  ],
  [startRange, endRange, clearRange],
];
