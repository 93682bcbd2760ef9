import { LIMITS } from '../../base/limits';
import { text } from '../../base/text';
import { nextId } from '../../project/create';
import { addEvent } from '../../project/edits/cues';
import type { Project } from '../../project/schema';
import { allLayers } from '../state/clips';
import { isUndoOrRedo } from '../state/document';
import type { Editor } from '../state/editor';
import { hasEvents, record, stopRecording } from '../state/edits/recording';
import { LiveCast } from '../state/live-cast';
import { notifyNoRoom } from '../state/notices';
import { type Shot, shotsOfKey } from './cue-keys';

export function enterLive(editor: Editor): void {
  const { view, session, transport, document } = editor;
  if (view.getState().live) return;
  const show = new LiveCast(editor);
  view.setState({ live: show });
  transport.setState({ playing: true });

  function onKeyDown(press: KeyboardEvent): void {
    const shots = shotsOfKey(editor.document.getState().project, press);
    if (shots.length === 0) return;
    // A cue's key comes before any shortcut that has it too.
    press.preventDefault();
    press.stopPropagation();
    if (!press.repeat) fire(editor, shots);
  }
  window.addEventListener('keydown', onKeyDown, { capture: true });
  const stops = [
    // An export is of the timeline, so that is what the viewport should show meanwhile.
    session.subscribe(({ dialog }) => dialog === 'export' && leaveLive(editor)),
    document.subscribe((now, before) => {
      const [was, is] = [before.committed, now.committed];
      if (was === is) return;
      if (losesCues(was, is) || (isUndoOrRedo(now, before) && losesCues(is, was))) show.forget();
    }),
    // Opening another project ends live mode too, by resetting the view.
    view.subscribe(({ live }) => {
      if (live === show) return;
      window.removeEventListener('keydown', onKeyDown, { capture: true });
      for (const stop of stops) stop();
      show.dispose();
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

/** Fires events now, and records them if a take is under way. */
export function fire(editor: Editor, shots: readonly Shot[]): void {
  const { live, recording } = editor.view.getState();
  if (!live) return;
  const fired = shots.map((shot) => ({ ...shot, time: live.fire(shot.layer, shot.event) }));
  if (recording) {
    const add = (project: Project, { layer, time, event }: (typeof fired)[0]): Project =>
      time > LIMITS.seconds ? project : addEvent(project, layer, time, event).project;
    const { committed } = editor.document.getState();
    const next = fired.reduce(add, committed);
    if (next !== committed) {
      if (!hasEvents(committed, recording)) recording.firstEvent = nextId(committed);
      record(editor, recording, next);
    } else if (shots.length > 0) notifyNoRoom(editor, text`Record events`);
  }
  editor.transport.setState({ playing: true });
}

/** Records from the playhead, or from the start if live play has run off the end of the timeline. */
export function startRecording(editor: Editor): void {
  const { view, transport, content } = editor;
  const { time, playing } = transport.getState();
  if (playing && time > content.getState().durationSeconds) transport.setState({ time: 0 });
  enterLive(editor);
  // What was fired before now will not be in the take, so it must not shape what is seen.
  view.getState().live?.forget();
  view.setState({ recording: {} });
  transport.setState({ playing: true });
}
