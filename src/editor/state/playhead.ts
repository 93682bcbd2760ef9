import { useLayoutEffect } from 'react';
import { LIMITS } from '../../base/limits';
import { clamp } from '../../rig/math';
import type { Pose } from '../../rig/pose';
import type { Evaluator } from '../../runtime/evaluator';
import { type Editor, useEditor } from './editor';
import { nearestFrame } from './time-unit';
import type { TimeRange } from './transport';

/** Calls `show` after each render and whenever the playhead moves, to write to the DOM directly. */
export function usePlayhead(show: (time: number) => void): void {
  const { transport } = useEditor();
  useLayoutEffect(() => {
    show(transport.getState().time);
    return transport.subscribe(({ time }) => show(time));
  });
}

export function seek({ transport }: Editor, time: number): void {
  transport.setState({ time: clamp(time, 0, LIMITS.seconds) });
}

/** The frame that the playhead is on. */
export function playheadFrame(editor: Editor): number {
  return nearestFrame(editor.transport.getState().time, editor.document.getState().project.fps);
}

/** The most that one frame advances playback, so that a hidden tab resumes where it left off. */
export const LONGEST_STEP_SECONDS = 0.5;

/** What playback covers: the play range if there is one, or else the whole project. */
export function playedRange({ transport, content, view }: Editor): TimeRange {
  const { range, time, speed } = transport.getState();
  const { durationSeconds } = content.getState();
  if (!view.getState().live) return range ?? { start: 0, end: durationSeconds };
  // Live play never wraps, so the end stays ahead of the playhead.
  return { start: 0, end: Math.max(durationSeconds, time + 2 * speed * LONGEST_STEP_SECONDS) };
}

/**
 * Returns the function that writes a character's pose where the playhead is now, with the best
 * physics that there is for it yet. It gives the same body after a later seek or edit.
 */
export function posingAtPlayhead(editor: Editor, evaluator: Evaluator): (out: Pose) => void {
  const { time } = editor.transport.getState();
  const preview = editor.physics.getState().previews.find((each) => each?.evaluator === evaluator);
  return (out) => (preview ? preview.poseAt(out, evaluator, time) : evaluator.poseAt(out, time));
}
