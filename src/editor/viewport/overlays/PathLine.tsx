import { type JSX, useLayoutEffect, useMemo } from 'react';
import { Route } from '../../../blend/route';
import { createPathLine } from '../../../stage/path-line';
import { cameraOf } from '../../state/camera';
import { useEditor, useView } from '../../state/editor';
import type { CharacterProps } from '../canvas/context';
import { useStep } from '../canvas/frame';
import { Owned } from '../canvas/Owned';

/** The curve of a character's `path`, and its points while they can be dragged. */
export function PathLine({ character: { path }, instance }: CharacterProps): JSX.Element {
  const { camera } = cameraOf(useEditor());
  const isEdited = useView(({ tool }) => tool === 'path');
  const line = useMemo(() => createPathLine(instance.sizeMetres), [instance]);
  useLayoutEffect(() => {
    const points = path && isEdited ? path.map(([x, z]) => ({ x, z })) : [];
    line.show(path ? new Route(path).samples : [], points);
  }, [line, path, isEdited]);
  useStep('overlay', ({ size }) => line.face(camera, size.height));
  return <Owned value={line} />;
}
