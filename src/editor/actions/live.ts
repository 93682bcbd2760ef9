import { type Text, text } from '../../base/text';
import { addEvent, clearEvents, removeCue, removeEvent } from '../../project/edits/cues';
import { eventsToStrips } from '../../project/edits/events-to-strips';
import type { Cue } from '../../project/schema';
import { t } from '../locale/language';
import { allLayers } from '../state/clips';
import type { Editor } from '../state/editor';
import { stopRecording } from '../state/edits/recording';
import { notify, notifyNoRoom, reportFailure } from '../state/notices';
import { playheadFrame } from '../state/playhead';
import { contextOf, select, selectStrips } from '../state/selection';
import type { Action } from './action';
import { releasesOf } from './cue-keys';
import { layerName } from './layers';
import { enterLive, fire, leaveLive, startRecording } from './live-mode';

export const toggleLive: Action = {
  id: 'live.toggle',
  label: text`Live mode`,
  keys: ['Shift+L'],
  isChecked: ({ view }) => view.getState().live !== null,
  run: (editor) => (editor.view.getState().live ? leaveLive(editor) : enterLive(editor)),
};

export const toggleRecording: Action = {
  id: 'live.record',
  label: text`Record events`,
  keys: ['Shift+Space'],
  isChecked: ({ view }) => view.getState().recording !== null,
  run: (editor) =>
    editor.view.getState().recording ? stopRecording(editor) : startRecording(editor),
};

const releaseAll: Action = {
  id: 'live.release',
  label: text`Let go of all cues`,
  whyDisabled: ({ view }) => (view.getState().live ? null : text`Turn on live mode.`),
  run(editor) {
    const layers = allLayers(contextOf(editor).project);
    fire(editor, releasesOf(layers));
  },
};

function selectedCue(editor: Editor): Cue | undefined {
  const { layer, selection } = contextOf(editor);
  return layer?.cues.find(({ id }) => selection.kind === 'cue' && id === selection.id);
}

export const insertEvent: Action = {
  id: 'live.event',
  label: text`Add an event at the playhead`,
  whyDisabled: (editor) =>
    contextOf(editor).layer?.cues.length ? null : text`Select a cue, or a layer that has one.`,
  run(editor) {
    const { project, layer } = contextOf(editor);
    if (!layer) return;
    const { event } = selectedCue(editor) ?? layer.cues[0];
    const added = addEvent(project, layer.id, playheadFrame(editor), event);
    if (added.project === project) return notifyNoRoom(editor, text`Add event`);
    editor.document.getState().commit(text`Add event`, added.project);
    select(editor, { kind: 'event', id: added.id });
  },
};

export const removeCueOrEvent: Action = {
  id: 'live.remove',
  label: text`Remove the cue or event`,
  whyDisabled(editor) {
    const { layer, selection } = contextOf(editor);
    const isOne = layer && (selection.kind === 'cue' || selection.kind === 'event');
    return isOne ? null : text`Select a cue or an event.`;
  },
  run(editor) {
    const { project, selection } = contextOf(editor);
    const { commit } = editor.document.getState();
    if (selection.kind === 'cue') commit(text`Remove cue`, removeCue(project, selection.id));
    if (selection.kind === 'event') commit(text`Remove event`, removeEvent(project, selection.id));
    select(editor, { kind: 'none' });
  },
};

function needsEvents(editor: Editor): Text | null {
  if (editor.view.getState().recording) return text`Stop recording first.`;
  return contextOf(editor).layer?.events.length ? null : text`Select a layer that has events.`;
}

export const toStrips: Action = {
  id: 'live.toStrips',
  label: text`Turn events into strips`,
  whyDisabled: needsEvents,
  run(editor) {
    const { project, character, layer, clipSeconds } = contextOf(editor);
    if (!layer) return;
    const { durationSeconds } = editor.content.getState();
    try {
      const converted = eventsToStrips(
        project,
        layer.id,
        t`${layerName(layer, character.layers.indexOf(layer))} take`,
        // A cue whose file is missing still becomes a strip, which plays once the file is back.
        clipSeconds,
        durationSeconds,
      );
      if (editor.view.getState().live) leaveLive(editor);
      const { commit } = editor.document.getState();
      if (!commit(text`Turn events into strips`, converted.project)) return;
      selectStrips(editor, converted.ids);
      if (converted.movesStart)
        notify(
          editor,
          text`These strips now open the timeline, so the character starts where their first clip does.`,
        );
      if (converted.isExact) return;
      const caveat = text`Some cues were interrupted in mid-fade, or blend in a way that strips cannot. Look over those joins.`;
      notify(editor, caveat, { tone: 'warning' });
    } catch (error) {
      reportFailure(editor, error);
    }
  },
};

export const clearLayerEvents: Action = {
  id: 'live.clear',
  label: text`Clear the layer's events`,
  whyDisabled: needsEvents,
  run(editor) {
    const { project, layer } = contextOf(editor);
    if (!layer) return;
    editor.document.getState().commit(text`Clear events`, clearEvents(project, layer.id));
    select(editor, { kind: 'layer', id: layer.id });
  },
};

export const eventActions: Action[] = [insertEvent, removeCueOrEvent, toStrips, clearLayerEvents];
export const liveActions: Action[] = [toggleLive, toggleRecording, releaseAll];
