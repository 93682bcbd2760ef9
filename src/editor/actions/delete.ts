import { text } from '../../base/text';
import { findStrips, type StripPlace } from '../../project/edits/find';
import { withLinked } from '../../project/edits/links';
import { removeMedia } from '../../project/edits/media';
import { rippleRemove } from '../../project/edits/ripple';
import { removeStrips } from '../../project/edits/strips';
import { removeTimed } from '../../project/edits/timed';
import { trimEnd } from '../../project/edits/trim';
import { findJoin, setJoinTime } from '../../project/edits/window';
import type { Id, Project } from '../../project/schema';
import { commitEdit, type Editor } from '../state/editor';
import { commitStrips, withLinks } from '../state/edits/retime';
import type { EditContext } from '../state/selection';
import { contextOf, needsStrips, select, selectedMedia } from '../state/selection';
import type { Selection } from '../state/view';
import type { Action } from './action';
import { removeCharacterOrProp } from './cast';
import { deleteLayer } from './layers';
import { removeCueOrEvent } from './live';
import { deleteNamedRange } from './ranges';
import { removeSelectedScenery } from './stage';
import { orTimed } from './timed';

/** Deleting a blend window leaves a cut where the window began. */
function withoutWindow(editor: Editor, id: Id): Project {
  const { project, clipSeconds } = contextOf(editor);
  const b = findJoin(project, id, clipSeconds)?.b;
  return b?.from
    ? setJoinTime(project, id, 'aEnd', b.start, clipSeconds, withLinks(editor, trimEnd))
    : project;
}

/** Deletes strips and closes the gap. A dance's linked song, camera and faces go with it. */
function withGapClosed({ project, ids, clipSeconds }: EditContext): Project {
  const levelOf = ({ layer, ...place }: StripPlace): number =>
    place.character.layers.indexOf(layer);
  const chosen = new Set(ids);
  const dances = findStrips(project, ids).filter(
    (place) =>
      place.strip.link !== undefined &&
      findStrips(project, withLinked(project, { ids: [place.strip.id] }).ids).every(
        (other) => chosen.has(other.strip.id) || levelOf(other) > levelOf(place),
      ),
  );
  const linked = withLinked(project, { ids: dances.map(({ strip }) => strip.id) });
  return rippleRemove(removeMedia(project, linked.media), [...ids, ...linked.ids], clipSeconds);
}

/** The kinds of selection that have a menu item of their own for deleting. */
const ACTION_BY_KIND: Partial<Record<Selection['kind'], Action>> = {
  layer: deleteLayer,
  cue: removeCueOrEvent,
  event: removeCueOrEvent,
  range: deleteNamedRange,
  character: removeCharacterOrProp,
  prop: removeCharacterOrProp,
  scenery: removeSelectedScenery,
};

const deleteUntimed: Action = {
  id: 'strip.delete',
  label: text`Delete`,
  keys: ['Delete', 'Backspace'],
  whyDisabled(editor) {
    const { selection, layer } = contextOf(editor);
    const own = ACTION_BY_KIND[selection.kind];
    if (own) return own.whyDisabled?.(editor) ?? null;
    return layer || selectedMedia(editor) ? null : text`Select a strip or a layer first.`;
  },
  run(editor) {
    const context = contextOf(editor);
    const { project, ids, selection } = context;
    const own = ACTION_BY_KIND[selection.kind];
    if (own) return own.run(editor);
    select(editor, { kind: 'none' });
    if (selection.kind === 'media') {
      commitEdit(editor, text`Delete`, () => removeMedia(project, [selection]));
    } else if (selection.kind === 'window') {
      commitStrips(editor, text`Delete blend window`, withoutWindow(editor, selection.id));
    } else {
      const { ripple } = editor.timeline.getState();
      commitStrips(
        editor,
        text`Delete strips`,
        ripple ? withGapClosed(context) : removeStrips(project, ids),
      );
    }
  },
};

export const deleteSelection = orTimed(deleteUntimed, (project, ref, editor) => {
  select(editor, { kind: 'none' });
  return removeTimed(project, ref);
});

export const rippleDelete: Action = {
  id: 'strip.rippleDelete',
  label: text`Delete and close the gap`,
  keys: ['Shift+Delete', 'Shift+Backspace'],
  whyDisabled: needsStrips,
  run: (editor) => commitStrips(editor, rippleDelete.label, withGapClosed(contextOf(editor))),
};
