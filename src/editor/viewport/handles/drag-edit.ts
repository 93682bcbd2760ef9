import type { Text } from '../../../base/text';
import type { Project } from '../../../project/schema';
import { followDrag, type Pointer } from '../../fields/drag';
import { cameraOf } from '../../state/camera';
import type { Editor } from '../../state/editor';

interface ViewportDrag {
  /** Names the undo step. */
  label: Text;
  /** The whole drag's result so far, from the project as it was before the press. */
  edit(project: Project, pointer: Pointer): Project;
  /** Runs once the edit is committed. */
  done?(): void;
  /** Runs if the pointer is released without moving. */
  click?(): void;
  /** Runs last, however the drag ended. */
  end?(): void;
}

/** A drag that previews an edit, with playback and the camera held still. Escape discards it. */
export function dragInViewport(
  editor: Editor,
  press: Pointer & { pointerId: number },
  { label, edit, done, click, end }: ViewportDrag,
): void {
  const view = cameraOf(editor);
  view.isHeld = true;
  editor.transport.setState({ playing: false });
  const { preview, commit, discard } = editor.document.getState();
  followDrag(press, {
    cursor: 'grabbing',
    move: (pointer) => preview(edit(editor.document.getState().committed, pointer)),
    finish() {
      if (commit(label)) done?.();
    },
    cancel: discard,
    click,
    end() {
      end?.();
      view.isHeld = false;
    },
  });
}
