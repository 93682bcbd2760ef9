import type { Matrix4, Vector2 } from 'three';
import type { Text } from '../../base/text';
import type { Project } from '../../project/schema';
import type { Gizmo, GizmoChange, GizmoKind } from '../../stage/gizmo';
import type { Stage } from '../../stage/stage';
import { followDrag } from '../fields/drag';
import type { Editor } from '../state/editor';
import { reportFailure } from '../state/notices';
import type { Cast } from './cast';
import { placeHandle, propHandle } from './place-handles';
import { pointerOn } from './pointer';
import { poseHandle } from './pose-fix/handle';

/** Something that the gizmo can move. */
export interface Handle {
  kind: GizmoKind;
  /** Where the gizmo stands on the stage. */
  frame: Matrix4;
  /** Names the undo step. */
  label: Text;
  edit(project: Project, change: GizmoChange): Project;
  /** Runs once the edit is committed. */
  done?(): void;
}

/** The gizmo of the current tool. Its code is fetched when a tool first needs it. */
export interface Manipulator {
  /** What it shows beyond the cast, as for an overlay. */
  inputs(): unknown[];
  /** Call it once the cast is posed. */
  update(): void;
  isDragging(): boolean;
  dispose(): void;
}

export function createManipulator(
  editor: Editor,
  { scene, camera }: Stage,
  cast: Cast,
  host: HTMLElement,
  onChange: () => void,
): Manipulator {
  const listening = new AbortController();
  const { signal } = listening;
  let isFetched = false;
  let gizmo: Gizmo | undefined;
  let handle: Handle | undefined;
  let lit: string | null = null;
  let isDragging = false;

  async function load(): Promise<void> {
    isFetched = true;
    const { createGizmo } = await import('../../stage/gizmo');
    if (signal.aborted) return;
    gizmo = createGizmo(camera);
    scene.add(gizmo.object);
    onChange();
  }

  function light(pointer: Vector2): void {
    const name = gizmo?.hover(pointer) ?? null;
    if (name === lit) return;
    lit = name;
    host.style.cursor = lit === null ? '' : 'grab';
    onChange();
  }

  function onPress(press: PointerEvent): void {
    const held = handle;
    const drag = held && press.button === 0 ? gizmo?.grab(pointerOn(host, press)) : undefined;
    if (!held || !drag) return;
    // Keeps it from the orbit and from picking.
    press.stopPropagation();
    isDragging = true;
    editor.transport.setState({ playing: false });
    const { preview, commit, discard } = editor.document.getState();
    followDrag(press, {
      cursor: 'grabbing',
      move(pointer) {
        const change = drag(pointerOn(host, pointer), pointer.ctrlKey || pointer.metaKey);
        preview(held.edit(editor.document.getState().committed, change));
      },
      finish() {
        if (commit(held.label)) held.done?.();
      },
      cancel: discard,
      end() {
        gizmo?.release();
        isDragging = false;
        lit = null;
        onChange();
      },
    });
  }

  host.addEventListener('pointerdown', onPress, { signal, capture: true });
  host.addEventListener(
    'pointermove',
    (event) => handle && event.buttons === 0 && light(pointerOn(host, event)),
    { signal },
  );

  return {
    inputs() {
      const { tool, character, selection, selectedNode } = editor.view.getState();
      if (tool === 'select') return [];
      return [tool, character, selection, selectedNode, gizmo, lit, isDragging, host.clientHeight];
    },
    update() {
      handle = handleOf(editor, cast);
      if (handle) {
        if (!isFetched) load().catch((error) => reportFailure(editor, error));
        gizmo?.show(handle.kind, handle.frame, host.clientHeight);
      } else {
        gizmo?.hide();
        host.style.cursor = '';
      }
    },
    isDragging: () => isDragging,
    dispose() {
      listening.abort();
      gizmo?.dispose();
    },
  };
}

function handleOf(editor: Editor, cast: Cast): Handle | undefined {
  const { tool, character, selection } = editor.view.getState();
  const instance = cast.actorOf(character)?.instance;
  const placed = editor.document.getState().project.characters.at(character);
  if (tool === 'select' || !instance || !placed) return undefined;
  instance.object.updateWorldMatrix(true, false);
  if (tool === 'pose') return poseHandle(editor, instance);
  return selection.kind === 'prop' && selection.index < placed.props.length
    ? propHandle(tool, instance, character, selection.index, placed.props[selection.index])
    : placeHandle(tool, instance, character, placed);
}
