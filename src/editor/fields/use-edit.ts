import type { Text } from '../../base/text';
import type { Project } from '../../project/schema';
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

/** Ties fields to the document, so that each gesture on one is a single undo step. */
export function useEdit(): BindEdit {
  const state = useEditor().document.getState;
  return (label, edit) => ({
    onCommit: (value) => state().commit(label, edit(state().committed, value)),
    onPreview: (value) => state().preview(edit(state().committed, value)),
    onCancel: () => state().discard(),
  });
}
