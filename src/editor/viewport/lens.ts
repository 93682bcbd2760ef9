import { shotAt } from '../../media/camera/sequence';
import type { Shot } from '../../media/camera/shot';
import { placeCameras } from '../../project/media';
import type { Stage } from '../../stage/stage';
import type { Editor } from '../state/editor';

type Viewer = Pick<Stage, 'camera' | 'target'>;

export function takeShot({ camera, target }: Viewer, shot: Shot): void {
  camera.position.fromArray(shot.position);
  camera.quaternion.fromArray(shot.rotation);
  camera.fov = shot.fovDegrees;
  target.fromArray(shot.focus);
}

function currentShot({ camera, target }: Viewer): Shot {
  return {
    position: camera.position.toArray(),
    rotation: camera.quaternion.toArray(),
    fovDegrees: camera.fov,
    focus: target.toArray(),
  };
}

const freeShots = new WeakMap<Editor, () => Shot>();

/** Where the user has the viewport's own camera, even while it looks through the camera strips. */
export function freeShot(editor: Editor): Shot | undefined {
  return freeShots.get(editor)?.();
}

/**
 * Lets the viewport look through the camera strips. The returned function runs `direct` on the
 * viewport's own camera, which is kept meanwhile, and then puts the strips' shot in its place.
 * Orbiting, or asking for a view, goes back to the viewport's own.
 */
export function createLens(editor: Editor, viewer: Viewer): <T>(direct: () => T) => T {
  const { camera, target } = viewer;
  let through: { shot: Shot; free: Shot } | undefined;
  let lastRequest = editor.view.getState().cameraRequest;
  freeShots.set(editor, () => through?.free ?? currentShot(viewer));

  return (direct) => {
    const { cameraRequest } = editor.view.getState();
    if (through) {
      const { shot, free } = through;
      const isSteered = shot.position.some(
        (at, i) => Math.abs(at - camera.position.getComponent(i)) > 1e-6,
      );
      if (isSteered || (cameraRequest && cameraRequest !== lastRequest)) {
        editor.preferences.setState({ lookThroughCameras: false });
      }
      if (isSteered) {
        camera.fov = free.fovDegrees;
        camera.lookAt(target);
      } else takeShot(viewer, free);
    }
    lastRequest = cameraRequest;
    const result = direct();
    const cameras = editor.preferences.getState().lookThroughCameras
      ? placeCameras(editor.document.getState().project, editor.content.getState())
      : [];
    const shot = shotAt(cameras, editor.transport.getState().time);
    through = shot && { shot, free: currentShot(viewer) };
    if (shot) takeShot(viewer, shot);
    return result;
  };
}
