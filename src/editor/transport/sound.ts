import { shallow } from 'zustand/shallow';
import { mixSounds, type PlacedSound, type Stereo } from '../../media/sound/mix';
import { placeSounds } from '../../project/media';
import type { Editor } from '../state/editor';
import { playedRange } from '../state/playhead';
import type { TimeRange } from '../state/transport';
import { type AudioOutput, connectAudioOutput } from './audio-output';

const BLOCK_SECONDS = 0.25;
/** Enough to play on through a slow frame. */
const AHEAD_SECONDS = 1;
/** Sound that is this far from the playhead restarts from the playhead. */
const SEEK_SECONDS = 0.3;
/** It also restarts if it is this far off for several frames. One late frame is ignored. */
const MOST_DRIFT_SECONDS = 0.05;
const MOST_DRIFTING_FRAMES = 8;

/** Continuous playback, between seeks and edits. */
interface Playback {
  inputs: unknown[];
  sounds: PlacedSound[];
  speed: number;
  range: TimeRange;
  loops: boolean;
  /** The timeline's time when the audio clock reads `clock`. */
  time: number;
  clock: number;
  queuedSamples: number;
  driftingFrames: number;
}

/**
 * Plays the sound strips in step with the playhead, through the mixer that exports use. As on a
 * tape, the pitch follows the speed. `connect` is called once there is something to hear.
 */
export function startSound(editor: Editor, connect: () => AudioOutput = connectAudioOutput): void {
  let output: AudioOutput | undefined;
  let playback: Playback | undefined;

  function follow(): void {
    const { time, playing, speed } = editor.transport.getState();
    const { project } = editor.document.getState();
    const content = editor.content.getState();
    const isLive = editor.view.getState().live !== null;
    if (playing && project.sounds.length > 0) output ??= connect();
    const now = playing && project.sounds.length > 0 ? output?.now() : undefined;
    if (!output || !now) {
      if (playback) output?.silence();
      playback = undefined;
      return;
    }
    const range = isLive ? { start: 0, end: Infinity } : playedRange(editor);
    const loops = !isLive && editor.preferences.getState().loopPlayback && range.end > range.start;
    const inputs = [project.sounds, content.sounds, speed, loops, range.start, range.end];
    if (!playback || !shallow(inputs, playback.inputs) || hasDrifted(playback, time, now.heard)) {
      output.silence();
      const sounds = placeSounds(project, content);
      const from = time + (now.earliest - now.heard) * speed;
      playback = {
        inputs,
        sounds,
        speed,
        range,
        loops,
        time: from,
        clock: now.earliest,
        queuedSamples: 0,
        driftingFrames: 0,
      };
    }
    const rate = output.samplesPerSecond;
    while (playback.clock + playback.queuedSamples / rate < now.heard + AHEAD_SECONDS) {
      const block = nextBlock(playback, rate);
      output.queue(block, playback.clock + playback.queuedSamples / rate);
      playback.queuedSamples += block[0].length;
    }
  }

  // While it plays, the playhead moves on every frame, and so any edit is noticed too.
  editor.transport.subscribe(follow);
}

/** The timeline's time after `seconds` of playback on the audio clock. */
function timeAfter(
  { time, speed, loops, range: { start, end } }: Playback,
  seconds: number,
): number {
  const onward = time + seconds * speed;
  return loops && onward >= end ? start + ((onward - start) % (end - start)) : onward;
}

/** Called once a frame. Either side of a loop's join counts as near. */
function hasDrifted(playback: Playback, time: number, heard: number): boolean {
  const apart = Math.abs(timeAfter(playback, heard - playback.clock) - time);
  const around = playback.loops
    ? Math.abs(playback.range.end - playback.range.start - apart)
    : Infinity;
  const drift = Math.min(apart, around) / playback.speed;
  playback.driftingFrames = drift > MOST_DRIFT_SECONDS ? playback.driftingFrames + 1 : 0;
  return drift > SEEK_SECONDS || playback.driftingFrames > MOST_DRIFTING_FRAMES;
}

/** A block stops at the end of the range, so that the next starts the loop again. */
function nextBlock(playback: Playback, rate: number): Stereo {
  const from = timeAfter(playback, playback.queuedSamples / rate);
  const left = Math.ceil(((playback.range.end - from) / playback.speed) * rate);
  const whole = Math.round(BLOCK_SECONDS * rate);
  if (left <= 0) return mixSounds([], from, whole, rate);
  return mixSounds(playback.sounds, from, Math.min(whole, left), rate / playback.speed);
}
