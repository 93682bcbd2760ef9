import { Box3, Vector3 } from 'three';
import { shallow } from 'zustand/shallow';
import { createFollower, type Follower, focusOf } from '../../stage/follow';
import { frameBox, VIEWS, type ViewName } from '../../stage/framing';
import type { ModelInstance } from '../../stage/instance';
import { placedBounds, type Stage } from '../../stage/stage';
import type { Editor } from '../state/editor';
import type { Cast } from './cast';

/** Playback that gets further than this from where the clock should have taken it has jumped. */
const SEEK_SECONDS = 0.25;

/**
 * Returns the function that moves the camera before each frame: it frames a new cast, carries out
 * `view.cameraRequest`, and follows the selected character, unless `holdsStill`. That returns true
 * while the camera is still catching up.
 */
export function createDirector(
  editor: Editor,
  { camera, target }: Pick<Stage, 'camera' | 'target'>,
  cast: Pick<Cast, 'actorOf'>,
): (elapsedSeconds: number, holdsStill?: boolean) => boolean {
  const focus = new Vector3();
  let framed: unknown[] = [];
  let followed: unknown[] = [];
  let follower: Follower | undefined;
  let lastRequest = editor.view.getState().cameraRequest;
  let lastTime = 0;

  /** A named view is taken from the heading of `lead`. Without one, the camera keeps its angle. */
  function frame(instances: ModelInstance[], lead: ModelInstance, view?: ViewName): void {
    const toCamera = view
      ? VIEWS[view].clone().applyQuaternion(lead.object.quaternion)
      : camera.position.clone().sub(target).normalize();
    const box = instances.reduce((all, instance) => all.union(roomFor(instance)), new Box3());
    target.copy(frameBox(camera, box, toCamera, view === 'top' ? 2 : undefined));
    follower = createFollower(focus, lead.sizeMetres);
  }

  function follow(instance: ModelInstance, elapsedSeconds: number): boolean {
    const { time, playing, speed } = editor.transport.getState();
    // Switched on with the character somewhere else, it starts from what the camera is looking at.
    follower ??= createFollower(target.clone().setY(focus.y), instance.sizeMetres);
    const step = time - lastTime;
    const isPlayback = playing && step > 0 && step < speed * elapsedSeconds + SEEK_SECONDS;
    const isCut = step !== 0 && !isPlayback;
    const move = isCut ? follower.cut(focus) : follower.ease(focus, elapsedSeconds);
    camera.position.add(move);
    target.add(move);
    return isCut || move.lengthSq() > 0;
  }

  return (elapsedSeconds, holdsStill = false) => {
    const { character, cameraRequest } = editor.view.getState();
    const instance = cast.actorOf(character)?.instance;
    if (!instance) return false;
    const { characters } = editor.document.getState().project;
    const actors = characters.flatMap((_, index) => cast.actorOf(index) ?? []);
    const everyone = actors.map((actor) => actor.instance);
    focusOf(instance, focus);

    // A model is rebuilt when a texture or a bone map arrives, and then the camera stays.
    const company = actors.flatMap((actor) => [actor.model.path, actor.instance.sizeMetres]);
    if (!shallow(company, framed)) frame(everyone, everyone[0], 'threeQuarter');
    framed = company;
    if (cameraRequest && cameraRequest !== lastRequest) {
      const { view } = cameraRequest;
      if (view === 'frame') frame([instance], instance);
      else frame(everyone, instance, view === 'cast' ? undefined : view);
    }
    lastRequest = cameraRequest;

    // Choosing among a cast, or arranging it, must not take the others out of the picture.
    const { position, heading } = characters.at(character) ?? {};
    const subject = actors.length > 1 ? [character, position, heading] : [];
    if (holdsStill || !shallow(subject, followed))
      follower = createFollower(focus, instance.sizeMetres);
    followed = subject;

    const { followCharacter } = editor.preferences.getState();
    if (!followCharacter) follower = undefined;
    const isMoving = followCharacter && follow(instance, elapsedSeconds);
    lastTime = editor.transport.getState().time;
    return isMoving;
  };
}

/** A character that is crouching, or seen from above, will soon need more room than it takes. */
function roomFor(instance: ModelInstance): Box3 {
  const box = placedBounds(instance);
  if (instance.rig.roles.hips !== undefined)
    box.max.y = Math.max(box.max.y, box.min.y + 0.92 * instance.sizeMetres);
  return box;
}
