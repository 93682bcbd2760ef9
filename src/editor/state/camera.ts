import { shotAt } from '../../media/camera/sequence';
import type { Shot } from '../../media/camera/shot';
import { placeCameras } from '../../project/media';
import { applyShot, createOrbitCamera, type OrbitCamera } from '../../stage/studio';
import { createAutoCamera, type ShownModel } from './auto-camera';
import type { Editor } from './editor';

/** The user's camera, which a camera strip's shot replaces while the viewport looks through one. */
export interface ViewportCamera extends OrbitCamera {
  /** Stops it following the character, while a handle is being dragged. */
  isHeld: boolean;
  /** Where the user has put it, even while it looks through a camera strip. */
  userShot(): Shot;
  /** Moves it for this frame, and returns whether it has further to go. */
  update(characters: ShownModel[], elapsedSeconds: number): boolean;
}

const cameras = new WeakMap<Editor, ViewportCamera>();

/** There is one for each editor, so that the view survives the loss of a WebGL context. */
export function cameraOf(editor: Editor): ViewportCamera {
  const camera = cameras.get(editor) ?? createViewportCamera(editor);
  cameras.set(editor, camera);
  return camera;
}

function createViewportCamera(editor: Editor): ViewportCamera {
  const { camera, target } = createOrbitCamera();
  const moveAutomatically = createAutoCamera(editor, { camera, target });
  let through: { shot: Shot; user: Shot } | undefined;
  let lastRequest = editor.view.getState().cameraRequest;

  /** Orbiting, or asking for a view, stops looking through the strips. */
  function restoreUserShot(): void {
    const { cameraRequest } = editor.view.getState();
    const isRequested = cameraRequest && cameraRequest !== lastRequest;
    lastRequest = cameraRequest;
    if (!through) return;
    const isOrbited = through.shot.position.some(
      (at, i) => Math.abs(at - camera.position.getComponent(i)) > 1e-6,
    );
    if (isOrbited || isRequested) editor.preferences.setState({ lookThroughCameras: false });
    if (isOrbited) {
      camera.fov = through.user.fovDegrees;
      camera.lookAt(target);
    } else applyShot(view, through.user);
    through = undefined;
  }

  const view: ViewportCamera = {
    camera,
    target,
    isHeld: false,
    userShot: () =>
      through?.user ?? {
        position: camera.position.toArray(),
        rotation: camera.quaternion.toArray(),
        fovDegrees: camera.fov,
        focus: target.toArray(),
      },
    update(characters, elapsedSeconds) {
      // A drag may move the camera strip, and would then chase its own result.
      const held = view.isHeld ? through?.shot : undefined;
      restoreUserShot();
      const isMoving = moveAutomatically(characters, elapsedSeconds, view.isHeld);
      const strips = editor.preferences.getState().lookThroughCameras
        ? placeCameras(editor.document.getState().project, editor.content.getState())
        : [];
      const shot = held ?? shotAt(strips, editor.transport.getState().time);
      through = shot && { shot, user: view.userShot() };
      if (shot) applyShot(view, shot);
      return isMoving;
    },
  };
  return view;
}
