import { LIMITS } from '../../base/limits';
import { text } from '../../base/text';
import { nextId } from '../../project/create';
import { addEvent } from '../../project/edits/cues';
import type { Project } from '../../project/schema';
import { allLayers } from '../state/clips';
import { isUndoOrRedo } from '../state/document';
import type { Editor } from '../state/editor';
import { commitRecorded, hasEvents, stopRecording } from '../state/edits/recording';
import { LiveCast } from '../state/live-cast';
import { notifyNoRoom } from '../state/notices';
import { type CueTrigger, triggersOfKey } from './cue-keys';

export function enterLive(editor: Editor): void {
  const { view, session, transport, document } = editor;
  if (view.getState().live) return;
  const liveCast = new LiveCast(editor);
  view.setState({ live: liveCast });
  transport.setState({ playing: true });

  function onKeyDown(press: KeyboardEvent): void {
    const triggers = triggersOfKey(editor.document.getState().project, press);
    if (triggers.length === 0) return;
    // A cue's key comes before any shortcut that has it too.
    press.preventDefault();
    press.stopPropagation();
    if (!press.repeat) fire(editor, triggers);
  }
  window.addEventListener('keydown', onKeyDown, { capture: true });
  const stops = [
    // An export uses the timeline, so the viewport goes back to showing it.
    session.subscribe(({ dialog }) => dialog === 'export' && leaveLive(editor)),
    document.subscribe((now, before) => {
      const [was, is] = [before.committed, now.committed];
      if (was === is) return;
      if (losesCues(was, is) || (isUndoOrRedo(now, before) && losesCues(is, was)))
        liveCast.forget();
    }),
    // Opening another project ends live mode too, by resetting the view.
    view.subscribe(({ live }) => {
      if (live === liveCast) return;
      window.removeEventListener('keydown', onKeyDown, { capture: true });
      for (const stop of stops) stop();
      liveCast.dispose();
    }),
  ];
}

/** Whether a cue or an event has gone, or an event has changed, so that what it fired must stop. */
function losesCues(before: Project, after: Project): boolean {
  const kept = new Set<unknown>(
    allLayers(after).flatMap(({ cues, events }) => [...cues.map(({ id }) => id), ...events]),
  );
  return allLayers(before).some(
    ({ cues, events }) => cues.some(({ id }) => !kept.has(id)) || events.some((e) => !kept.has(e)),
  );
}

export function leaveLive(editor: Editor): void {
  const { view, transport, content } = editor;
  stopRecording(editor);
  view.setState({ live: null });
  const { time } = transport.getState();
  const isPastEnd = time > content.getState().durationSeconds;
  transport.setState({ playing: false, time: isPastEnd ? 0 : time });
}

/** Fires events at the playhead, and records them if recording is on. */
export function fire(editor: Editor, triggers: readonly CueTrigger[]): void {
  const { live, recording } = editor.view.getState();
  if (!live) return;
  const fired = triggers.map((trigger) => ({
    ...trigger,
    time: live.fire(trigger.layer, trigger.event),
  }));
  if (recording) {
    const add = (project: Project, { layer, time, event }: (typeof fired)[0]): Project =>
      time > LIMITS.seconds ? project : addEvent(project, layer, time, event).project;
    const { committed } = editor.document.getState();
    const next = fired.reduce(add, committed);
    if (next !== committed) {
      if (!hasEvents(committed, recording)) recording.firstEvent = nextId(committed);
      commitRecorded(editor, recording, next);
    } else if (triggers.length > 0) notifyNoRoom(editor, text`Record events`);
  }
  editor.transport.setState({ playing: true });
}

/** Records from the playhead, or from the start if live play has run off the end of the timeline. */
export function startRecording(editor: Editor): void {
  const { view, transport, content } = editor;
  const { time, playing } = transport.getState();
  if (playing && time > content.getState().durationSeconds) transport.setState({ time: 0 });
  enterLive(editor);
  // Earlier events are not in the recording, so they must stop affecting the pose.
  view.getState().live?.forget();
  view.setState({ recording: {} });
  transport.setState({ playing: true });
}
