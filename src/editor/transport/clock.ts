import { EPSILON_SECONDS } from '../../base/time';
import { clamp } from '../../rig/math';
import type { Editor } from '../state/editor';
import type { TimeRange } from '../state/transport';

/** A hidden tab gets no frames, and should come back where it left off. */
const LONGEST_STEP_SECONDS = 0.5;

/** What playback covers: the play range if there is one, or else the whole project. */
export function playedRange({ transport, content, view }: Editor): TimeRange {
  const { range, time, speed } = transport.getState();
  const { durationSeconds } = content.getState();
  if (!view.getState().live) return range ?? { start: 0, end: durationSeconds };
  // Live play never starts over, so its end keeps out of the clock's reach.
  return { start: 0, end: Math.max(durationSeconds, time + 2 * speed * LONGEST_STEP_SECONDS) };
}

/** Where the playhead is `seconds` of playback after `time`, and whether it plays on. */
export function advance(
  time: number,
  seconds: number,
  { start, end }: TimeRange,
  loops: boolean,
): { time: number; playing: boolean } {
  if (end - start <= EPSILON_SECONDS) return { time: start, playing: loops };
  const next = clamp(time, start, end) + seconds;
  if (next < end) return { time: next, playing: true };
  if (!loops) return { time: end, playing: false };
  return { time: start + ((next - start) % (end - start)), playing: true };
}

/** Moves the playhead while the transport is playing. Returns a function that stops the clock. */
export function startClock(editor: Editor): () => void {
  const { transport, preferences } = editor;
  let request: number | null = null;
  let lastMs: number | null = null;

  function tick(nowMs: number): void {
    const { time, speed } = transport.getState();
    const seconds = Math.min((nowMs - (lastMs ?? nowMs)) / 1000, LONGEST_STEP_SECONDS);
    lastMs = nowMs;
    request = requestAnimationFrame(tick);
    const { loopPlayback } = preferences.getState();
    transport.setState(advance(time, seconds * speed, playedRange(editor), loopPlayback));
  }
  function stop(): void {
    if (request !== null) cancelAnimationFrame(request);
    request = null;
    lastMs = null;
  }
  function follow(): void {
    if (transport.getState().playing) request ??= requestAnimationFrame(tick);
    else stop();
  }

  const unsubscribe = transport.subscribe(follow);
  follow();
  return () => {
    unsubscribe();
    stop();
  };
}
