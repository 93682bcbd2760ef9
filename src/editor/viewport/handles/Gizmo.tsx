import { useThree } from '@react-three/fiber';
import { type JSX, useEffect, useMemo, useRef } from 'react';
import type { Matrix4 } from 'three';
import type { Text } from '../../../base/text';
import type { Project } from '../../../project/schema';
import { createGizmo, type GizmoChange, type GizmoKind } from '../../../stage/gizmo';
import { cameraOf } from '../../state/camera';
import { useEditor } from '../../state/editor';
import { useScene } from '../canvas/context';
import { useStep } from '../canvas/frame';
import { Owned } from '../canvas/Owned';
import { pointerOn } from '../canvas/pointer';
import { useSlices } from '../canvas/slices';
import { dragInViewport } from './drag-edit';

/** Something that the gizmo can move. */
export interface Handle {
  kind: GizmoKind;
  /** The gizmo's position and axes, in world space. */
  frame: Matrix4;
  /** Names the undo step. */
  label: Text;
  edit(project: Project, change: GizmoChange): Project;
  /** Runs once the edit is committed. */
  done?(): void;
}

/** Arrows or rings that edit the project. `find` runs on each frame, once the cast is posed. */
export function Gizmo({ find }: { find(): Handle | undefined }): JSX.Element {
  const editor = useEditor();
  const { host } = useScene();
  const invalidate = useThree((state) => state.invalidate);
  const view = cameraOf(editor);
  const gizmo = useMemo(() => createGizmo(view.camera, () => invalidate()), [view, invalidate]);
  const handle = useRef<Handle>(undefined);

  const inSlices = useSlices();
  useStep('overlay', ({ size }) =>
    inSlices(() => {
      handle.current = find();
      if (handle.current) return gizmo.show(handle.current.kind, handle.current.frame, size.height);
      gizmo.hide();
      host.style.cursor = '';
    }),
  );

  useEffect(() => {
    function onMove(move: PointerEvent): void {
      if (!handle.current || move.buttons !== 0) return;
      host.style.cursor = gizmo.hover(pointerOn(host, move)) === null ? '' : 'grab';
    }

    function onPress(press: PointerEvent): void {
      const held = handle.current;
      // A limb's grip is an element over the canvas, and comes first.
      const isOurs = press.button === 0 && press.target instanceof HTMLCanvasElement;
      const drag = held && isOurs ? gizmo.grab(pointerOn(host, press)) : undefined;
      if (!held || !drag) return;
      // The orbit controls and picking must not see this press.
      press.stopPropagation();
      dragInViewport(editor, press, {
        ...held,
        edit: (project, pointer) =>
          held.edit(project, drag(pointerOn(host, pointer), pointer.ctrlKey || pointer.metaKey)),
        end: gizmo.release,
      });
    }

    host.addEventListener('pointerdown', onPress, true);
    host.addEventListener('pointermove', onMove);
    return () => {
      host.removeEventListener('pointerdown', onPress, true);
      host.removeEventListener('pointermove', onMove);
      host.style.cursor = '';
    };
  }, [editor, host, view, gizmo]);

  return <Owned value={gizmo} />;
}
