import { shallow } from 'zustand/shallow';
import { mixSounds, type PlacedSound, type Stereo } from '../../media/sound/mix';
import { placeSounds } from '../../project/media';
import type { Editor } from '../state/editor';
import { playedRange } from '../state/playhead';
import type { TimeRange } from '../state/transport';
import { connectSpeaker, type Speaker } from './speaker';

const BLOCK_SECONDS = 0.25;
/** Enough to play on through a slow frame. */
const AHEAD_SECONDS = 1;
/** Sound this far from the playhead starts again from there. */
const SEEK_SECONDS = 0.3;
/** So does sound that stays this far off for some frames. One late frame is no reason to stutter. */
const MOST_DRIFT_SECONDS = 0.05;
const MOST_FRAMES_ADRIFT = 8;

/** A stretch of play without a seek or an edit. */
interface Run {
  inputs: unknown[];
  sounds: PlacedSound[];
  speed: number;
  range: TimeRange;
  loops: boolean;
  /** The timeline's time at `clock` on the speaker. */
  time: number;
  clock: number;
  queuedSamples: number;
  framesAdrift: number;
}

/**
 * Plays the sound strips in step with the playhead, through the mixer that exports use. As on a
 * tape, the pitch follows the speed. `connect` is called once there is something to hear.
 */
export function startSound(editor: Editor, connect: () => Speaker = connectSpeaker): void {
  let speaker: Speaker | undefined;
  let run: Run | undefined;

  function follow(): void {
    const { time, playing, speed } = editor.transport.getState();
    const { project } = editor.document.getState();
    const content = editor.content.getState();
    const isLive = editor.view.getState().live !== null;
    if (playing && project.sounds.length > 0) speaker ??= connect();
    const now = playing && project.sounds.length > 0 ? speaker?.now() : undefined;
    if (!speaker || !now) {
      if (run) speaker?.silence();
      run = undefined;
      return;
    }
    const range = isLive ? { start: 0, end: Infinity } : playedRange(editor);
    const loops = !isLive && editor.preferences.getState().loopPlayback && range.end > range.start;
    const inputs = [project.sounds, content.sounds, speed, loops, range.start, range.end];
    if (!run || !shallow(inputs, run.inputs) || hasStrayed(run, time, now.heard)) {
      speaker.silence();
      const sounds = placeSounds(project, content);
      const from = time + (now.earliest - now.heard) * speed;
      run = {
        inputs,
        sounds,
        speed,
        range,
        loops,
        time: from,
        clock: now.earliest,
        queuedSamples: 0,
        framesAdrift: 0,
      };
    }
    const rate = speaker.samplesPerSecond;
    while (run.clock + run.queuedSamples / rate < now.heard + AHEAD_SECONDS) {
      const block = nextBlock(run, rate);
      speaker.queue(block, run.clock + run.queuedSamples / rate);
      run.queuedSamples += block[0].length;
    }
  }

  // While it plays, the playhead moves on every frame, and so any edit is noticed too.
  editor.transport.subscribe(follow);
}

/** The timeline's time, `seconds` of the speaker's clock into a run. */
function timeAfter({ time, speed, loops, range: { start, end } }: Run, seconds: number): number {
  const onward = time + seconds * speed;
  return loops && onward >= end ? start + ((onward - start) % (end - start)) : onward;
}

/** Called once a frame. Either side of a loop's join counts as near. */
function hasStrayed(run: Run, time: number, heard: number): boolean {
  const apart = Math.abs(timeAfter(run, heard - run.clock) - time);
  const around = run.loops ? Math.abs(run.range.end - run.range.start - apart) : Infinity;
  const drift = Math.min(apart, around) / run.speed;
  run.framesAdrift = drift > MOST_DRIFT_SECONDS ? run.framesAdrift + 1 : 0;
  return drift > SEEK_SECONDS || run.framesAdrift > MOST_FRAMES_ADRIFT;
}

/** A block stops at the end of the range, so that the next starts the loop again. */
function nextBlock(run: Run, rate: number): Stereo {
  const from = timeAfter(run, run.queuedSamples / rate);
  const left = Math.ceil(((run.range.end - from) / run.speed) * rate);
  const whole = Math.round(BLOCK_SECONDS * rate);
  if (left <= 0) return mixSounds([], from, whole, rate);
  return mixSounds(run.sounds, from, Math.min(whole, left), rate / run.speed);
}
