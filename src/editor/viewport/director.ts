import { Vector3 } from 'three';
import type { Figure } from '../../stage/figure';
import { createFollower, type Follower, focusOf } from '../../stage/follow';
import { frameBox, VIEWS, type ViewName } from '../../stage/framing';
import { placedBounds, type Stage } from '../../stage/stage';
import type { Editor } from '../state/editor';
import type { Cast } from './cast';

/** Playback that gets further than this from where the clock should have taken it has jumped. */
const SEEK_SECONDS = 0.25;

/**
 * Returns the function that moves the camera before each frame: it frames a new character, carries
 * out `view.cameraRequest`, and follows. That returns true while the camera is still catching up.
 */
export function createDirector(
  editor: Editor,
  { camera, target }: Pick<Stage, 'camera' | 'target'>,
  cast: Pick<Cast, 'actorOf'>,
): (elapsedSeconds: number) => boolean {
  const focus = new Vector3();
  let framed: { path: string; sizeMetres: number } | undefined;
  let follower: Follower | undefined;
  let lastRequest = editor.view.getState().cameraRequest;
  let lastTime = 0;

  function frame(figure: Figure, view: ViewName | 'frame'): void {
    const toCamera =
      view === 'frame'
        ? camera.position.clone().sub(target).normalize()
        : VIEWS[view].clone().applyQuaternion(figure.object.quaternion);
    const box = placedBounds(figure);
    // A character that is crouching, or seen from above, will soon need more room.
    const least = 0.8 * figure.sizeMetres;
    if (figure.rig.roles.hips !== undefined) box.max.y = Math.max(box.max.y, box.min.y + least);
    target.copy(frameBox(camera, box, toCamera, view === 'top' ? 2 : undefined));
    follower = createFollower(focus, figure.sizeMetres);
  }

  function follow(figure: Figure, elapsedSeconds: number): boolean {
    const { time, playing, speed } = editor.transport.getState();
    // Switched on with the character somewhere else, it starts from what the camera is looking at.
    follower ??= createFollower(target.clone().setY(focus.y), figure.sizeMetres);
    const step = time - lastTime;
    const isPlayback = playing && step > 0 && step < speed * elapsedSeconds + SEEK_SECONDS;
    const isCut = step !== 0 && !isPlayback;
    const move = isCut ? follower.cut(focus) : follower.ease(focus, elapsedSeconds);
    camera.position.add(move);
    target.add(move);
    return isCut || move.lengthSq() > 0;
  }

  return (elapsedSeconds) => {
    const { character, cameraRequest } = editor.view.getState();
    const actor = cast.actorOf(character);
    if (!actor) return false;
    const { figure, model } = actor;
    focusOf(figure, focus);
    // A model is rebuilt when a texture or a bone map arrives, and then the camera stays.
    if (model.path !== framed?.path || figure.sizeMetres !== framed.sizeMetres) {
      framed = { path: model.path, sizeMetres: figure.sizeMetres };
      frame(figure, 'threeQuarter');
    }
    if (cameraRequest && cameraRequest !== lastRequest) frame(figure, cameraRequest.view);
    lastRequest = cameraRequest;

    const { followCharacter } = editor.preferences.getState();
    if (!followCharacter) follower = undefined;
    const isMoving = followCharacter && follow(figure, elapsedSeconds);
    lastTime = editor.transport.getState().time;
    return isMoving;
  };
}
