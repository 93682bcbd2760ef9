/**
 * The playhead. It changes every frame of playback, so no component selects `time` in a hook:
 * whatever shows it subscribes to the store and writes to its own DOM node or canvas.
 */
export interface TransportState {
  time: number;
  playing: boolean;
  speed: number;
  /** The part of the timeline to play, if not all of it. */
  range?: TimeRange;
}

export interface TimeRange {
  start: number;
  end: number;
}

export const INITIAL_TRANSPORT: TransportState = { time: 0, playing: false, speed: 1 };
