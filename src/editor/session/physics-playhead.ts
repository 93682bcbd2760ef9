import { EPSILON_SECONDS } from '../../base/time';
import type { Editor } from '../state/editor';
import type { PlayheadMotion } from '../state/physics-preview';
import { LONGEST_STEP_SECONDS, playedRange } from '../state/playhead';

const SHORTEST_LOOP_SECONDS = 0.05;

export function readPlayhead(editor: Editor, last?: PlayheadMotion): PlayheadMotion {
  const { time, playing: isPlaying, speed } = editor.transport.getState();
  const range = playedRange(editor);
  const length = range.end - range.start;
  const loops =
    editor.preferences.getState().loopPlayback &&
    length >= SHORTEST_LOOP_SECONDS &&
    time >= range.start &&
    time <= range.end;
  const moved = time - (last?.time ?? time);
  const played = moved < 0 && loops ? moved + length : moved;
  const longestStep = (LONGEST_STEP_SECONDS + EPSILON_SECONDS) * speed;
  const followsOn = isPlaying && played >= 0 && played <= longestStep;
  const hasWrapped = followsOn && moved < 0;
  return {
    time,
    isPlaying,
    speed: Math.max(1, speed),
    durationSeconds: editor.content.getState().durationSeconds,
    loop: loops ? range : undefined,
    elapsedSeconds: followsOn ? played : 0,
    hasWrapped,
    laps: followsOn ? (last?.laps ?? 0) + Number(hasWrapped) : 0,
  };
}
