import { EPSILON_SECONDS } from '../../base/time';
import type { Editor } from '../state/editor';
import type { TimeRange } from '../state/transport';
import { playedRange } from '../transport/clock';

/** The playhead, and how it got there since it was last read. */
export interface Playhead {
  time: number;
  isPlaying: boolean;
  /** At least 1. */
  speed: number;
  durationSeconds: number;
  /** The stretch that it is inside, and would go round. */
  loop: TimeRange | undefined;
  /** Of playback. A seek counts as none. */
  elapsedSeconds: number;
  hasWrapped: boolean;
  /** How often it has gone round since the last seek or pause. */
  laps: number;
}

/** The clock never takes a longer step than this, at normal speed. */
const LONGEST_STEP_SECONDS = 0.5 + EPSILON_SECONDS;
const SHORTEST_LOOP_SECONDS = 0.05;

export function readPlayhead(editor: Editor, last?: Playhead): Playhead {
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
  const followsOn = isPlaying && played >= 0 && played <= LONGEST_STEP_SECONDS * speed;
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
