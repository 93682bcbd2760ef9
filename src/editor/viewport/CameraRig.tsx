import { useRef } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { cameraOf } from '../state/camera';
import { useContent, useDocument, useEditor, usePreferences, useView } from '../state/editor';
import { charactersIn, useScene } from './canvas/context';
import { useStep } from './canvas/frame';
import { useLook } from './use-look';

const FRAME_SECONDS = 1 / 60;

/** Moves the camera before each draw, and fits the floor and the shadow to what it sees. */
export function CameraRig(): null {
  const editor = useEditor();
  const { shown, studio } = useScene();
  const lookAt = useLook();
  const last = useRef({ time: 0, isAnimating: false });
  // The camera reads these from the stores. Subscribing makes a change to any of them draw.
  useView((view) => view.cameraRequest);
  usePreferences(useShallow((all) => [all.followCharacter, all.lookThroughCameras]));
  useDocument(({ project }) => project.cameras);
  useContent((content) => content.files);

  useStep('camera', ({ invalidate }, deltaSeconds) => {
    const view = cameraOf(editor);
    const characters = charactersIn(shown);
    const { time, playing } = editor.transport.getState();
    // After a rest, fiber's delta is as long as the rest was.
    const isMoving = view.update(
      characters,
      last.current.isAnimating ? deltaSeconds : FRAME_SECONDS,
    );
    const instances = characters.map(({ instance }) => instance);
    const look = lookAt(time);
    // A frame that is wider than the view takes only part of its height.
    view.camera.zoom = Math.min(1, view.camera.aspect / (look.frameAspect ?? 0));
    studio.fit(instances, view, look);
    // Waiting for the playhead's next move to ask for a draw would draw only every other frame.
    last.current = { time, isAnimating: isMoving || (playing && time !== last.current.time) };
    if (last.current.isAnimating) invalidate();
  });
  return null;
}
