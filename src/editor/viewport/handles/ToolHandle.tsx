import type { ReactNode } from 'react';
import { useDocument, useEditor, useView } from '../../state/editor';
import { stripToPlace } from '../../state/placed-strip';
import type { CharacterProps } from '../canvas/context';
import { Gizmo, type Handle } from './Gizmo';
import { LimbGrips } from './LimbGrips';
import { lookHandle } from './look';
import { PathHandle } from './PathHandle';
import { pinHandle } from './pin';
import { placeHandle, propHandle, sceneryHandle } from './place';
import { poseHandle } from './pose-fix';
import { stripHandle } from './strip';

/** The handles of the current tool, on the selected character or on its selected strip, prop, pin, look or bone. */
export function ToolHandle({ index, character, instance }: CharacterProps): ReactNode {
  const editor = useEditor();
  const tool = useView((view) => view.tool);
  const node = useView((view) => view.selectedNode);
  const selection = useView((view) => view.selection);
  const scenery = useDocument(({ project }) => project.stage.scenery);
  if (tool === 'path') return <PathHandle index={index} instance={instance} />;

  const find = (): Handle | undefined => {
    if (tool === 'pose') return poseHandle(editor, instance, node);
    if (selection.kind === 'timed' && character[selection.lane][selection.index]) {
      const ref = { character: index, index: selection.index };
      return selection.lane === 'looks'
        ? lookHandle(editor.document.getState().project, { ...ref, lane: 'looks' })
        : pinHandle(editor, tool === 'turn' ? 'turn' : 'move', { ...ref, lane: 'pins' });
    }
    if (tool === 'pin' || tool === 'select') return undefined;
    const piece = selection.kind === 'scenery' && scenery[selection.index];
    if (piece) return sceneryHandle(tool, selection.index, piece);
    const strip = stripToPlace(editor);
    if (strip) return stripHandle(editor, tool, instance, strip);
    const held = selection.kind === 'prop' ? selection.index : -1;
    const prop = character.props[held];
    return prop
      ? propHandle(tool, instance, index, held, prop)
      : placeHandle(tool, instance, index, character);
  };
  return (
    <>
      <Gizmo find={find} />
      {(tool === 'pin' || tool === 'pose') && <LimbGrips tool={tool} instance={instance} />}
    </>
  );
}
