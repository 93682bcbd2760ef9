import { EPSILON_SECONDS } from '../../base/time';
import { clamp } from '../../rig/math';
import type { Editor } from '../state/editor';
import { LONGEST_STEP_SECONDS, playedRange } from '../state/playhead';
import type { TimeRange } from '../state/transport';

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

/** Moves the playhead while the transport is playing.  */
export function startClock(editor: Editor): void {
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

  transport.subscribe(follow);
  follow();
}
