import { type Text, text } from '../../core/text';
import { findStrips } from '../../project/edits/find';
import { type Group, link, moveLinked, unlink, withLinked } from '../../project/edits/links';
import {
  addMarker,
  duplicateMedia,
  placeMedia,
  removeMedia,
  trimMedia,
} from '../../project/edits/media';
import { rippleRemove } from '../../project/edits/ripple';
import { removeStrips } from '../../project/edits/strips';
import type { Edge } from '../../project/edits/trim';
import { isStripRef, type MediaRef, startOf } from '../../project/media';
import type { Project } from '../../project/schema';
import type { Action } from '../actions/action';
import { flipping } from '../actions/switch';
import type { Editor } from '../state/editor';
import { notify } from '../state/notices';
import { select, subjectOf } from '../timeline/selection';
import { playheadFrame } from '../transport/actions';
import { neighboursOf } from './neighbours';
import { commitMedia, selectedGroup, selectedMedia } from './selection';

const USUAL_BPM = 120;

function sizeOf({ ids, media }: Group): number {
  return ids.length + media.length;
}

function commit(editor: Editor, label: Text, edit: (project: Project) => Project): void {
  const document = editor.document.getState();
  document.commit(label, edit(document.committed));
}

const addMarkerHere: Action = {
  id: 'marker.add',
  label: text`Add a marker`,
  menu: 'playback',
  keys: ['M'],
  run(editor) {
    const { project } = subjectOf(editor);
    commitMedia(editor, text`Add marker`, () =>
      addMarker(project, { time: playheadFrame(editor) }),
    );
  },
};

/** With a sound selected, the grid starts with it and moves with it. */
export const addBeatGrid: Action = {
  id: 'marker.tempo',
  label: text`Add a beat grid`,
  menu: 'playback',
  keys: ['Shift+M'],
  run(editor) {
    const before = subjectOf(editor).project;
    const song = selectedMedia(editor);
    const isSong = song?.lane === 'sounds';
    const time = isSong ? before.sounds[song.index].start : playheadFrame(editor);
    commitMedia(editor, text`Add beat grid`, () => {
      const { project, ref } = addMarker(before, { time, bpm: USUAL_BPM });
      return { project: isSong ? link(project, { media: [song, ref] }) : project, ref };
    });
  },
};

export const lookThroughCameras: Action = {
  id: 'view.lookThrough',
  label: text`Look through the camera strips`,
  menu: 'view',
  keys: ['0'],
  ...flipping('lookThroughCameras'),
  isChecked: ({ preferences, document }) =>
    preferences.getState().lookThroughCameras && document.getState().project.cameras.length > 0,
  whyDisabled: ({ document }) =>
    document.getState().project.cameras.length > 0 ? null : text`Drop a camera VMD first.`,
};

/** Links the selected strips, or a single one with what plays beside it for most of the time. */
const linkSelected: Action = {
  id: 'link.add',
  label: text`Link, to move together`,
  menu: 'strip',
  keys: ['Y'],
  whyDisabled: (editor) => (sizeOf(selectedGroup(editor)) > 0 ? null : text`Select a strip first.`),
  run(editor) {
    const chosen = selectedGroup(editor);
    const beside = sizeOf(chosen) > 1 ? [] : neighboursOf(editor, chosen);
    const groups = [chosen, ...beside.filter(({ overlap }) => overlap > 0.5).map((n) => n.group)];
    const all = { ids: groups.flatMap((g) => g.ids), media: groups.flatMap((g) => g.media) };
    if (sizeOf(all) > 1) commit(editor, text`Link`, (project) => link(project, all));
    else notify(editor, text`Nothing plays beside it to link it with.`);
  },
};

function needsLink(editor: Editor): Text | null {
  const { project } = subjectOf(editor);
  const { ids, media } = selectedGroup(editor);
  const isLinked =
    media.some(({ lane, index }) => project[lane][index].link !== undefined) ||
    findStrips(project, ids).some(({ strip }) => strip.link !== undefined);
  return isLinked ? null : text`Select a linked strip first.`;
}

const unlinkSelected: Action = {
  id: 'link.remove',
  label: text`Unlink`,
  menu: 'strip',
  keys: ['Shift+Y'],
  whyDisabled: needsLink,
  run: (editor) => commit(editor, text`Unlink`, (p) => unlink(p, selectedGroup(editor))),
};

const deleteLinked: Action = {
  id: 'link.delete',
  label: text`Delete with all that is linked`,
  menu: 'strip',
  keys: ['Alt+Delete', 'Alt+Backspace'],
  whyDisabled: needsLink,
  run(editor) {
    commit(editor, text`Delete strips`, (project) => {
      const { ids, media } = withLinked(project, selectedGroup(editor));
      const closesGap = editor.timeline.getState().ripple;
      const without = closesGap ? rippleRemove : removeStrips;
      return removeMedia(without(project, ids, subjectOf(editor).clipSeconds), media);
    });
    select(editor, { kind: 'none' });
  },
};

export const linkActions: Action[] = [linkSelected, unlinkSelected, deleteLinked];
export const mediaActions: Action[] = [addMarkerHere, addBeatGrid, lookThroughCameras];

/** Does to a sound, a camera or a marker what the action of that `label` does to motion strips. */
type MediaRun = (editor: Editor, ref: MediaRef, label: Text) => void;

function nudge(frames: number): MediaRun {
  return (editor, ref, label) =>
    commit(editor, label, (project) =>
      isStripRef(ref)
        ? moveLinked(project, { media: [ref] }, frames / project.fps)
        : placeMedia(project, ref, startOf(project, ref) + frames / project.fps),
    );
}

function trim(edge: Edge): MediaRun {
  return (editor, ref, label) => {
    if (!isStripRef(ref)) return;
    commit(editor, label, (project) =>
      trimMedia(project, ref, edge, playheadFrame(editor), editor.content.getState()),
    );
  };
}

const remove: MediaRun = (editor, ref, label) => {
  select(editor, { kind: 'none' });
  commit(editor, label, (project) => removeMedia(project, [ref]));
};

const duplicate: MediaRun = (editor, ref, label) => {
  if (!isStripRef(ref)) return;
  const { project } = subjectOf(editor);
  commitMedia(editor, label, () => duplicateMedia(project, ref, editor.content.getState()));
};

/** By the ids of the actions on motion strips. */
const MEDIA_RUNS: Partial<Record<string, { run: MediaRun; suitsMarkers?: true }>> = {
  'strip.earlier': { run: nudge(-1), suitsMarkers: true },
  'strip.later': { run: nudge(1), suitsMarkers: true },
  'strip.trimStart': { run: trim('start') },
  'strip.trimEnd': { run: trim('end') },
  'strip.delete': { run: remove, suitsMarkers: true },
  'strip.duplicate': { run: duplicate },
};

/** The same action, which also works on selected media if that makes sense. */
export function alsoForMedia(action: Action): Action {
  const own = MEDIA_RUNS[action.id];
  if (!own) return action;
  const subject = (editor: Editor): MediaRef | undefined => {
    const ref = selectedMedia(editor);
    return ref && (own.suitsMarkers || isStripRef(ref)) ? ref : undefined;
  };
  return {
    ...action,
    whyDisabled: (editor) => (subject(editor) ? null : (action.whyDisabled?.(editor) ?? null)),
    run(editor) {
      const ref = subject(editor);
      if (ref) own.run(editor, ref, action.label);
      else action.run(editor);
    },
  };
}
