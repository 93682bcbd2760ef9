import { type Text, text } from '../../base/text';
import type { Project } from '../../project/schema';
import { say } from '../locale/language';
import { useEditor } from '../state/editor';

/** How a field reports: any number of previews, then one commit or one cancel. */
export interface EditHandlers<T> {
  onCommit(value: T): void;
  onPreview?(value: T): void;
  onCancel?(): void;
}

export type BindEdit = <T>(
  label: Text,
  edit: (project: Project, value: T) => Project,
) => Required<EditHandlers<T>>;

/** The props of a field that shows and sets one value. */
export interface Setting<T> extends Required<EditHandlers<T>> {
  label: string;
  value: T;
}

/** Ties fields to the document, so that each gesture on one is a single undo step. */
export function useEdit(): BindEdit {
  const state = useEditor().document.getState;
  return (label, edit) => ({
    onCommit: (value) => state().commit(label, edit(state().committed, value)),
    onPreview: (value) => state().preview(edit(state().committed, value)),
    onCancel: () => state().discard(),
  });
}

/** Gives the props of a field for any one key of `item`. `update` writes a change to the project. */
export function useSettings<Item>(
  item: Item,
  update: (project: Project, changes: Partial<Item>) => Project,
): <K extends keyof Item>(key: K, label: Text) => Setting<Item[K]> {
  const edit = useEdit();
  return (key, label) => ({
    label: say(label),
    value: item[key],
    ...edit(text`Change ${label}`, (project, value) => {
      const changes: Partial<Item> = {};
      changes[key] = value;
      return update(project, changes);
    }),
  });
}
