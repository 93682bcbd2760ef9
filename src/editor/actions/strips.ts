import { text } from '../../base/text';
import { EPSILON_SECONDS } from '../../base/time';
import { findSpan, findStrips } from '../../project/edits/find';
import { type Group, moveLinked } from '../../project/edits/links';
import { placeMedia } from '../../project/edits/media';
import { rippleMove } from '../../project/edits/ripple';
import { splitLinked } from '../../project/edits/split-linked';
import { moveStrips } from '../../project/edits/strips';
import { findTimed, moveTimed, splitTimed, trimTimed } from '../../project/edits/timed';
import {
  type Edge,
  slip,
  stretchEnd,
  type TimeEdit,
  trimEnd,
  trimStart,
} from '../../project/edits/trim';
import type { MediaRef } from '../../project/media';
import { endOf, isStripRef, mediaRefs, STRIP_LANES, startOf } from '../../project/media';
import type { Id, Project } from '../../project/schema';
import { layOut } from '../../project/spans';
import { commitEdit, type Editor } from '../state/editor';
import { commitStrips, trimLinked, withLinks } from '../state/edits/retime';
import { notify, reportFailure } from '../state/notices';
import { playheadFrame } from '../state/playhead';
import {
  contextOf,
  type EditContext,
  needsStrips,
  selectedMedia,
  selectGroup,
} from '../state/selection';
import type { Action } from './action';
import { orTimed } from './timed';

type Naming = Pick<Action, 'id' | 'label' | 'keys'>;

/** What an action does to the selected sound, camera or marker. */
interface MediaEdit {
  /** Whether it applies to markers too. */
  markers?: boolean;
  edit(editor: Editor, project: Project, ref: MediaRef): Project;
}

/** An action that makes one edit to the selected strips, or with `media`, to the selected media. */
function stripAction(
  naming: Naming,
  edit: (context: EditContext, editor: Editor) => Project,
  media?: MediaEdit,
): Action {
  const mediaOf = (editor: Editor): MediaRef | undefined => {
    const ref = selectedMedia(editor);
    return media && ref && (media.markers || isStripRef(ref)) ? ref : undefined;
  };
  return {
    ...naming,
    whyDisabled: (editor) => (mediaOf(editor) ? null : needsStrips(editor)),
    run(editor) {
      const ref = mediaOf(editor);
      if (media && ref) commitEdit(editor, naming.label, (p) => media.edit(editor, p, ref));
      else commitStrips(editor, naming.label, edit(contextOf(editor), editor));
    },
  };
}

function isRippling({ timeline }: Editor): boolean {
  return timeline.getState().ripple;
}

/** The selected strips at `time`. With none selected, those of the selected layer, or of all. */
function stripsAt({ character, clipSeconds, ids, layer }: EditContext, time: number): Id[] {
  return (layer && ids.length === 0 ? [layer] : character.layers)
    .flatMap(({ strips }) => layOut(strips, clipSeconds))
    .filter(
      ({ start, playEnd }) => start < time - EPSILON_SECONDS && playEnd > time + EPSILON_SECONDS,
    )
    .map(({ strip }) => strip.id)
    .filter((id) => ids.length === 0 || ids.includes(id));
}

function splitAtPlayhead(editor: Editor): void {
  const context = contextOf(editor);
  const { time } = editor.transport.getState();
  const { project, later, refusals, caveats } = splitLinked(
    context.project,
    groupToSplit(editor, stripsAt(context, time)),
    time,
    context.clipSeconds,
    editor.content.getState(),
  );
  if (!editor.document.getState().commit(text`Split strip`, project)) return;
  if (project === context.project && refusals.length === 0) {
    notify(editor, text`Put the playhead inside a strip to split it.`);
  }
  for (const refusal of refusals) notify(editor, refusal);
  for (const caveat of caveats) notify(editor, caveat, { tone: 'warning' });
  selectGroup(editor, later);
}

const splitStrips: Action = {
  id: 'strip.split',
  label: text`Split at playhead`,
  keys: ['S'],
  run(editor) {
    try {
      splitAtPlayhead(editor);
    } catch (error) {
      // A piece of a sound or a camera would start after the timeline's limit.
      reportFailure(editor, error);
    }
  },
};

export const split = orTimed(
  splitStrips,
  (project, ref, editor) =>
    splitTimed(project, ref, playheadFrame(editor)) ??
    text`Put the playhead inside a strip to split it.`,
);

function nudgeAction(naming: Naming, frames: number): Action {
  const action = stripAction(
    naming,
    ({ project, ids }, editor) =>
      (isRippling(editor) ? rippleMove : moveStrips)(project, ids, frames / project.fps),
    {
      markers: true,
      edit: (_, project, ref) =>
        isStripRef(ref)
          ? moveLinked(project, { media: [ref] }, frames / project.fps)
          : placeMedia(project, ref, startOf(project, ref) + frames / project.fps),
    },
  );
  return orTimed(action, (project, ref) => moveTimed(project, ref, frames / project.fps));
}

function slipAction(naming: Naming, frames: number): Action {
  return stripAction(naming, ({ project, ids, clipSeconds }, editor) => {
    // Slipping one strip of a link slips the rest, so take one from each link.
    const leaders = new Map(
      findStrips(project, ids)
        .reverse()
        .map(({ strip }) => [strip.link ?? -strip.id, strip.id]),
    );
    const edit = withLinks(editor, slip);
    return [...leaders.values()].reduce(
      (now, id) => edit(now, id, frames / project.fps, clipSeconds),
      project,
    );
  });
}

/** Whether an edge can reach the playhead without passing the other. If not, posts a notice. */
function canReachPlayhead(editor: Editor, edge: Edge, start: number, end: number): boolean {
  const time = playheadFrame(editor);
  if (edge === 'start' ? time < end - EPSILON_SECONDS : time > start + EPSILON_SECONDS) return true;
  notify(
    editor,
    edge === 'start'
      ? text`Put the playhead before the end of the strip.`
      : text`Put the playhead after the start of the strip.`,
  );
  return false;
}

function edgeAction(naming: Naming, edge: Edge, plain: TimeEdit, media?: MediaEdit): Action {
  const edit = ({ project, ids, clipSeconds }: EditContext, editor: Editor): Project => {
    const linked = withLinks(editor, plain, edge === 'end' && isRippling(editor));
    return ids.reduce((now, id) => {
      const span = findSpan(now, id, clipSeconds)?.span;
      const canReach = span && canReachPlayhead(editor, edge, span.start, span.playEnd);
      return canReach ? linked(now, id, playheadFrame(editor), clipSeconds) : now;
    }, project);
  };
  return stripAction(naming, edit, media);
}

function trimAction(naming: Naming, edge: Edge): Action {
  const action = edgeAction(naming, edge, edge === 'start' ? trimStart : trimEnd, {
    edit(editor, project, ref) {
      if (!isStripRef(ref)) return project;
      const strip = project[ref.lane][ref.index];
      const end = endOf(editor.content.getState(), ref.lane, strip);
      if (!canReachPlayhead(editor, edge, strip.start, end)) return project;
      return trimLinked(editor, project, ref, edge, playheadFrame(editor));
    },
  });
  return orTimed(action, (project, ref, editor) => {
    const { start = 0, end = Infinity } = findTimed(project, ref) ?? {};
    if (!canReachPlayhead(editor, edge, start, end)) return project;
    return trimTimed(project, ref, edge, playheadFrame(editor));
  });
}

export const trimActions: Action[] = [
  trimAction({ id: 'strip.trimStart', label: text`Trim start to playhead`, keys: ['['] }, 'start'),
  trimAction({ id: 'strip.trimEnd', label: text`Trim end to playhead`, keys: [']'] }, 'end'),
];

const stretch = { id: 'strip.stretch', label: text`Stretch end to playhead`, keys: ['}'] };
export const cuttingActions = [split, ...trimActions, edgeAction(stretch, 'end', stretchEnd)];

export const movingActions: Action[] = [
  nudgeAction(
    { id: 'strip.earlier', label: text`Nudge earlier`, keys: [',', 'Alt+ArrowLeft'] },
    -1,
  ),
  nudgeAction({ id: 'strip.later', label: text`Nudge later`, keys: ['.', 'Alt+ArrowRight'] }, 1),
  slipAction({ id: 'strip.slipEarlier', label: text`Slip the clip earlier`, keys: ['<'] }, -1),
  slipAction({ id: 'strip.slipLater', label: text`Slip the clip later`, keys: ['>'] }, 1),
  stripAction(
    { id: 'strip.raise', label: text`Move to the layer above`, keys: ['Alt+ArrowUp'] },
    ({ project, ids }) => moveStrips(project, ids, 0, 1),
  ),
  stripAction(
    { id: 'strip.lower', label: text`Move to the layer below`, keys: ['Alt+ArrowDown'] },
    ({ project, ids }) => moveStrips(project, ids, 0, -1),
  ),
];

/** What to split: a selected sound or camera, or else `ids`, and with no selection all media too. */
function groupToSplit(editor: Editor, ids: readonly Id[]): Group {
  const ref = selectedMedia(editor);
  if (ref && ref.lane !== 'markers') return { ids: [], media: [ref] };
  const { project, layer } = contextOf(editor);
  return { ids, media: layer ? [] : mediaRefs(project, STRIP_LANES) };
}
