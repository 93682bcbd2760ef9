import type { ReactNode } from 'react';
import { useEditor, useView } from '../../state/editor';
import type { CharacterProps } from '../canvas/context';
import { Gizmo } from './Gizmo';
import { PathHandle } from './PathHandle';
import { placeHandle, propHandle } from './place';
import { poseHandle } from './pose-fix';

/** The gizmo of the current tool, on the selected character or on its selected prop or bone. */
export function ToolHandle({ index, character, instance }: CharacterProps): ReactNode {
  const editor = useEditor();
  const tool = useView((view) => view.tool);
  const node = useView((view) => view.selectedNode);
  const held = useView(({ selection }) => (selection.kind === 'prop' ? selection.index : -1));
  const prop = character.props[held];
  if (tool === 'select') return null;
  if (tool === 'path') return <PathHandle index={index} instance={instance} />;
  if (tool === 'pose') return <Gizmo find={() => poseHandle(editor, instance, node)} />;
  if (prop) return <Gizmo find={() => propHandle(tool, instance, index, held, prop)} />;
  return <Gizmo find={() => placeHandle(tool, instance, index, character)} />;
}
