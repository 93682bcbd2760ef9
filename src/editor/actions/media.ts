import { type Text, text } from '../../base/text';
import { findStrips } from '../../project/edits/find';
import { type Group, link, unlink, withLinked } from '../../project/edits/links';
import { addMarker, removeMedia } from '../../project/edits/media';
import { isSame } from '../../project/edits/patch';
import { rippleRemove } from '../../project/edits/ripple';
import { removeStrips } from '../../project/edits/strips';
import { commitEdit, type Editor } from '../state/editor';
import { commitMedia } from '../state/edits/add-media';
import { withGapsHeld } from '../state/edits/retime';
import { neighboursOf } from '../state/neighbours';
import { notify } from '../state/notices';
import { playheadFrame } from '../state/playhead';
import { contextOf, select, selectedGroup, selectedMedia, selectMedia } from '../state/selection';
import { type Action, togglePreference } from './action';

const USUAL_BPM = 120;

function sizeOf({ ids, media }: Group): number {
  return ids.length + media.length;
}

const addMarkerHere: Action = {
  id: 'marker.add',
  label: text`Add a marker`,
  keys: ['M'],
  run(editor) {
    const { project } = contextOf(editor);
    const time = playheadFrame(editor);
    const index = project.markers.findIndex((old) => isSame(old.time, time));
    // A second marker here would be hidden under the first.
    if (index >= 0) selectMedia(editor, { lane: 'markers', index });
    else commitMedia(editor, text`Add marker`, () => addMarker(project, { time }));
  },
};

/** With a sound selected, the grid starts with it and moves with it. */
export const addBeatGrid: Action = {
  id: 'marker.tempo',
  label: text`Add a beat grid`,
  keys: ['Shift+M'],
  run(editor) {
    const before = contextOf(editor).project;
    const song = selectedMedia(editor);
    const isSong = song?.lane === 'sounds';
    const time = isSong ? before.sounds[song.index].start : playheadFrame(editor);
    const index = before.markers.findIndex(
      (old) => old.bpm !== undefined && isSame(old.time, time),
    );
    if (index >= 0) return selectMedia(editor, { lane: 'markers', index });
    commitMedia(editor, text`Add beat grid`, () => {
      const { project, ref } = addMarker(before, { time, bpm: USUAL_BPM });
      return { project: isSong ? link(project, { media: [song, ref] }) : project, ref };
    });
  },
};

export const lookThroughCameras: Action = {
  id: 'view.lookThrough',
  label: text`Look through the camera strips`,
  keys: ['0'],
  ...togglePreference('lookThroughCameras'),
  isChecked: ({ preferences, document }) =>
    preferences.getState().lookThroughCameras && document.getState().project.cameras.length > 0,
  whyDisabled: ({ document }) =>
    document.getState().project.cameras.length > 0 ? null : text`Drop a camera VMD first.`,
};

/** Links the selected strips, or a single one with what plays beside it for most of the time. */
const linkSelected: Action = {
  id: 'link.add',
  label: text`Link, to move together`,
  keys: ['Y'],
  whyDisabled: (editor) => (sizeOf(selectedGroup(editor)) > 0 ? null : text`Select a strip first.`),
  run(editor) {
    const chosen = selectedGroup(editor);
    const beside = sizeOf(chosen) > 1 ? [] : neighboursOf(editor, chosen);
    const groups = [chosen, ...beside.filter(({ overlap }) => overlap > 0.5).map((n) => n.group)];
    const all = { ids: groups.flatMap((g) => g.ids), media: groups.flatMap((g) => g.media) };
    if (sizeOf(all) > 1) commitEdit(editor, text`Link`, (project) => link(project, all));
    else notify(editor, text`Nothing plays beside it to link it with.`);
  },
};

function needsLink(editor: Editor): Text | null {
  const { project } = contextOf(editor);
  const { ids, media } = selectedGroup(editor);
  const isLinked =
    media.some(({ lane, index }) => project[lane][index].link !== undefined) ||
    findStrips(project, ids).some(({ strip }) => strip.link !== undefined);
  return isLinked ? null : text`Select a linked strip first.`;
}

const unlinkSelected: Action = {
  id: 'link.remove',
  label: text`Unlink`,
  keys: ['Shift+Y'],
  whyDisabled: needsLink,
  run: (editor) => commitEdit(editor, text`Unlink`, (p) => unlink(p, selectedGroup(editor))),
};

const deleteLinked: Action = {
  id: 'link.delete',
  label: text`Delete with all that is linked`,
  keys: ['Alt+Delete', 'Alt+Backspace'],
  whyDisabled: needsLink,
  run(editor) {
    commitEdit(editor, text`Delete strips`, (project) => {
      const { ids, media } = withLinked(project, selectedGroup(editor));
      const closesGap = editor.timeline.getState().ripple;
      const without = closesGap ? rippleRemove : removeStrips;
      const { clipSeconds } = contextOf(editor);
      return withGapsHeld(editor, without(removeMedia(project, media), ids, clipSeconds));
    });
    select(editor, { kind: 'none' });
  },
};

export const linkActions: Action[] = [linkSelected, unlinkSelected, deleteLinked];
export const markerActions: Action[] = [addMarkerHere, addBeatGrid];
