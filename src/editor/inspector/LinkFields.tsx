import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { findStrip } from '../../project/edits/find';
import { type Group, link, unlink } from '../../project/edits/links';
import { MEDIA_LANES } from '../../project/media';
import { FieldGroup } from '../fields/FieldGroup';
import { SwitchField } from '../fields/SwitchField';
import { t } from '../locale/language';
import { useDocument, useEditor } from '../state/editor';
import { neighboursOf } from '../state/neighbours';

/** The most unlinked items to list. Linked ones are always listed. */
const MOST_OFFERED = 8;

/** A switch for each thing that one strip or marker could move with. */
export function LinkFields({ ids = [], media = [] }: Partial<Group>): ReactNode {
  const editor = useEditor();
  const project = useDocument(({ committed }) => committed);
  if (ids.length + media.length !== 1) return null;
  // This renders at each step of a drag, and the search goes through every strip.
  const hasMedia = MEDIA_LANES.some((lane) => project[lane].length > 0);
  if (!hasMedia && findStrip(project, ids[0])?.strip.link === undefined) return null;
  const all = neighboursOf(editor, { ids, media });
  // Links are seldom needed without media, so the group is hidden to keep the panel short.
  const isWanted = media.length > 0 || all.some((n) => n.isLinked || n.group.media.length > 0);
  if (!isWanted || all.length === 0) return null;
  const set = (other: Group, isOn: boolean): void => {
    const both = { ids: [...ids, ...other.ids], media: [...media, ...other.media] };
    const { commit } = editor.document.getState();
    if (isOn) commit(text`Link`, link(project, both));
    else commit(text`Unlink`, unlink(project, other));
  };
  return (
    <FieldGroup title={t`Moves with`}>
      {all
        .filter(({ isLinked }, i) => isLinked || i < MOST_OFFERED)
        .map(({ key, name, group, isLinked }) => (
          <SwitchField
            key={key}
            label={name}
            hint={name}
            value={isLinked}
            onCommit={(isOn) => set(group, isOn)}
          />
        ))}
    </FieldGroup>
  );
}
