import { Box3, Vector3 } from 'three';
import { shallow } from 'zustand/shallow';
import type { Vec3 } from '../../rig/math';
import { worldPosition } from '../../rig/world';
import { type CameraFollower, createCameraFollower, focusOf } from '../../stage/follow';
import { frameBox, VIEWS, type ViewName } from '../../stage/framing';
import type { ModelInstance } from '../../stage/instance';
import { type OrbitCamera, placedBounds } from '../../stage/studio';
import type { Editor } from './editor';
import type { Selection } from './view';

/** A character or a prop that is in the viewport. */
export interface ShownModel {
  /** The index of the character, or of the one that holds the prop. */
  character: number;
  /** What a click on it selects. */
  selection: Selection;
  path: string;
  instance: ModelInstance;
  posed?: Posed;
}

/** The time of the pose that a character shows, which may trail the playhead. None before its first. */
export interface Posed {
  time?: number;
}

/** Playback that gets further than this from where the clock should have taken it has jumped. */
const SEEK_SECONDS = 0.25;

/**
 * Returns the function that moves the camera before each frame: it frames a new cast, carries out
 * `view.cameraRequest`, and follows the selected character, unless `isHeld`. That returns true
 * while the camera is still catching up.
 */
export function createAutoCamera(
  editor: Editor,
  { camera, target }: OrbitCamera,
): (characters: ShownModel[], elapsedSeconds: number, isHeld: boolean) => boolean {
  const focus = new Vector3();
  let framed: (string | undefined)[] = [];
  let followed: unknown[] = [];
  let follower: CameraFollower | undefined;
  let lastRequest = editor.view.getState().cameraRequest;
  let lastTime = 0;

  /** A named view is taken from the heading of `lead`. Without one, the camera keeps its angle. */
  function frame(instances: ModelInstance[], lead: ModelInstance, view?: ViewName): void {
    const toCamera = view
      ? VIEWS[view].clone().applyQuaternion(lead.object.quaternion)
      : camera.position.clone().sub(target).normalize();
    const box = instances.reduce((all, instance) => all.union(roomFor(instance)), new Box3());
    target.copy(frameBox(camera, box, toCamera, view === 'top' ? 2 : undefined));
    follower = createCameraFollower(focus, lead.sizeMetres);
  }

  /** The head and shoulders, from the front. */
  function frameFace(instance: ModelInstance): void {
    const { rig, world, object, sizeMetres } = instance;
    const head = worldPosition(world, rig.roles.head ?? 0).applyMatrix4(object.matrixWorld);
    const room = Math.max(roomFor(instance).max.y - head.y, 0.1 * sizeMetres);
    const box = new Box3().expandByPoint(head.setY(head.y + 0.3 * room)).expandByScalar(0.8 * room);
    target.copy(frameBox(camera, box, VIEWS.front.clone().applyQuaternion(object.quaternion)));
    follower = createCameraFollower(focus, sizeMetres);
  }

  /** Looks at the same point from the same distance, from a direction in the space of `lead`. */
  function orbitTo([x, y, z]: Vec3, lead: ModelInstance): void {
    // Straight above or below would leave the camera's roll undefined.
    const offset = new Vector3(x, y, z || 1e-3).applyQuaternion(lead.object.quaternion);
    camera.position.copy(offset.setLength(camera.position.distanceTo(target)).add(target));
    camera.lookAt(target);
  }

  function follow(instance: ModelInstance, time: number, elapsedSeconds: number): boolean {
    const { playing, speed } = editor.transport.getState();
    // Switched on with the character somewhere else, it starts from what the camera is looking at.
    follower ??= createCameraFollower(target.clone().setY(focus.y), instance.sizeMetres);
    const step = time - lastTime;
    const isPlayback = playing && step > 0 && step < speed * elapsedSeconds + SEEK_SECONDS;
    const isCut = step !== 0 && !isPlayback;
    const move = isCut ? follower.cut(focus) : follower.ease(focus, elapsedSeconds);
    camera.position.add(move);
    target.add(move);
    return isCut || move.lengthSq() > 0;
  }

  return (shown, elapsedSeconds, isHeld) => {
    const { character, cameraRequest } = editor.view.getState();
    const shownAt = (index: number) => shown.find((each) => each.character === index);
    const { instance, posed } = shownAt(character) ?? {};
    if (!instance) return false;
    const everyone = shown.map((each) => each.instance);
    focusOf(instance, focus);

    // The camera stays when a model is only rebuilt, for a texture, a bone map or a new context.
    const models = editor.content.getState().cast.map((member, index) => {
      const model = shownAt(index);
      return model ? `${model.instance.sizeMetres} ${model.path}` : member && framed[index];
    });
    if (!shallow(models.filter(Boolean), framed.filter(Boolean)))
      frame(everyone, everyone[0], 'threeQuarter');
    framed = models;
    if (cameraRequest && cameraRequest !== lastRequest) {
      const { view } = cameraRequest;
      if (Array.isArray(view)) orbitTo(view, instance);
      else if (view === 'face') frameFace(instance);
      else if (view === 'frame') frame([instance], instance);
      else frame(everyone, instance, view === 'cast' ? undefined : view);
    }
    lastRequest = cameraRequest;

    // Selecting or moving one of several characters must not pan away from the others.
    const { position, heading } = editor.document.getState().project.characters.at(character) ?? {};
    const subject = shown.length > 1 ? [character, position, heading] : [];
    if (isHeld || !shallow(subject, followed))
      follower = createCameraFollower(focus, instance.sizeMetres);
    followed = subject;

    const { followCharacter } = editor.preferences.getState();
    if (!followCharacter) follower = undefined;
    const time = posed?.time ?? editor.transport.getState().time;
    const isMoving = followCharacter && follow(instance, time, elapsedSeconds);
    lastTime = time;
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
