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
import type { Editor } from '../state/editor';
import { notify } from '../state/notices';
import { select, subjectOf } from '../timeline/selection';
import { playheadFrame } from '../transport/actions';
import { neighboursOf } from './neighbours';
import { selectedGroup, selectedMedia, selectMedia } from './selection';

const USUAL_BPM = 120;

function sizeOf({ ids, media }: Group): number {
  return ids.length + media.length;
}

function commit(editor: Editor, label: Text, edit: (project: Project) => Project): void {
  const document = editor.document.getState();
  document.commit(label, edit(document.committed));
}

export const addMarkerHere: Action = {
  id: 'marker.add',
  label: text`Add a marker`,
  menu: 'playback',
  keys: ['M'],
  run(editor) {
    const { project, ref } = addMarker(subjectOf(editor).project, { time: playheadFrame(editor) });
    commit(editor, text`Add marker`, () => project);
    selectMedia(editor, ref);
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
    const { project, ref } = addMarker(before, { time, bpm: USUAL_BPM });
    commit(editor, text`Add beat grid`, () =>
      isSong ? link(project, { media: [song, ref] }) : project,
    );
    selectMedia(editor, ref);
  },
};

export const lookThroughCameras: Action = {
  id: 'view.lookThrough',
  label: text`Look through the camera strips`,
  menu: 'view',
  keys: ['0'],
  isChecked: ({ preferences, document }) =>
    preferences.getState().lookThroughCameras && document.getState().project.cameras.length > 0,
  whyDisabled: ({ document }) =>
    document.getState().project.cameras.length > 0 ? null : text`Drop a camera VMD first.`,
  run: ({ preferences }) =>
    preferences.setState((now) => ({ lookThroughCameras: !now.lookThroughCameras })),
};

/** Links the selected strips, or a single one with what plays beside it for most of the time. */
export const linkSelected: Action = {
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
      const remove = closesGap ? rippleRemove : removeStrips;
      return removeMedia(remove(project, ids, subjectOf(editor).clipSeconds), media);
    });
    select(editor, { kind: 'none' });
  },
};

export const linkActions: Action[] = [linkSelected, unlinkSelected, deleteLinked];
export const mediaActions: Action[] = [addMarkerHere, addBeatGrid, lookThroughCameras];

type MediaEdit = (editor: Editor, project: Project, ref: MediaRef) => Project;

const nudge =
  (frames: number): MediaEdit =>
  (_, project, ref) =>
    isStripRef(ref)
      ? moveLinked(project, { media: [ref] }, frames / project.fps)
      : placeMedia(project, ref, startOf(project, ref) + frames / project.fps);

const trim =
  (edge: Edge): MediaEdit =>
  (editor, project, ref) =>
    isStripRef(ref)
      ? trimMedia(project, ref, edge, playheadFrame(editor), editor.content.getState())
      : project;

/** What the actions on motion strips do to a sound, a camera or a marker, by their ids. */
const MEDIA_EDITS: Partial<Record<string, { edit: MediaEdit; suitsMarkers?: true }>> = {
  'strip.earlier': { edit: nudge(-1), suitsMarkers: true },
  'strip.later': { edit: nudge(1), suitsMarkers: true },
  'strip.trimStart': { edit: trim('start') },
  'strip.trimEnd': { edit: trim('end') },
  'strip.delete': {
    suitsMarkers: true,
    edit(editor, project, ref) {
      select(editor, { kind: 'none' });
      return removeMedia(project, [ref]);
    },
  },
  'strip.duplicate': {
    edit(editor, project, ref) {
      if (!isStripRef(ref)) return project;
      const added = duplicateMedia(project, ref, editor.content.getState());
      selectMedia(editor, added.ref);
      return added.project;
    },
  },
};

/** The same action, which also works on selected media if that makes sense. */
export function alsoForMedia(action: Action): Action {
  const own = MEDIA_EDITS[action.id];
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
      if (ref) commit(editor, action.label, (project) => own.edit(editor, project, ref));
      else action.run(editor);
    },
  };
}
