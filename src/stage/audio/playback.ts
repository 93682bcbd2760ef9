import { mixSounds, type PlacedSound, type Stereo } from '../../media/sound/mix';
import type { AudioOutput } from './output';

const BLOCK_SECONDS = 0.25;
/** Enough to play on through a slow frame. */
const AHEAD_SECONDS = 1;
/** Sound that is this far from the playhead restarts from the playhead. */
const SEEK_SECONDS = 0.3;
/** It also restarts if it is this far off for several frames. One late frame is ignored. */
const MOST_DRIFT_SECONDS = 0.05;
const MOST_DRIFTING_FRAMES = 8;

/** A moving playhead, and what it plays. */
export interface Playhead {
  time: number;
  speed: number;
  range: { start: number; end: number };
  loops: boolean;
  /** The sound restarts when one of these changes. */
  inputs: unknown[];
  sounds(): PlacedSound[];
}

/** Continuous playback, between seeks and edits. */
interface Playback extends Omit<Playhead, 'sounds'> {
  sounds: PlacedSound[];
  /** The audio clock's reading when the timeline is at `time`. */
  clock: number;
  queuedSamples: number;
  driftingFrames: number;
}

/**
 * Plays sound in step with a playhead, through the mixer that exports use. As on a tape, the pitch
 * follows the speed. Call the result on every frame, or with nothing for silence. `connect` is
 * called once there is something to hear.
 */
export function createSoundFollower(connect: () => AudioOutput): (playhead?: Playhead) => void {
  let output: AudioOutput | undefined;
  let playback: Playback | undefined;

  return (playhead) => {
    if (playhead) output ??= connect();
    const now = playhead && output?.now();
    if (!playhead || !output || !now) {
      if (playback) output?.silence();
      playback = undefined;
      return;
    }
    const { time, speed, range, loops } = playhead;
    const inputs = [...playhead.inputs, speed, loops, range.start, range.end];
    const isEdited = playback?.inputs.some((input, i) => input !== inputs[i]);
    if (!playback || isEdited || hasDrifted(playback, time, now.heard)) {
      output.silence();
      playback = {
        ...playhead,
        inputs,
        sounds: playhead.sounds(),
        time: time + (now.earliest - now.heard) * speed,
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
  };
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
