import {
  type Camera,
  Group,
  MathUtils,
  type Matrix4,
  Object3D,
  Plane,
  type Quaternion,
  Raycaster,
  type Vector2,
  Vector3,
} from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { PALETTE } from './palette';

/** `move` has arrows, `turn` three rings, and `spin` only the ring about Y. */
export type GizmoKind = 'move' | 'turn' | 'spin';

/** A drag's result so far, along and about the gizmo's axes as they were when it began. */
export interface GizmoChange {
  offset: Vector3;
  turn: Quaternion;
}

/** Arrows or rings to drag. Pointers run from -1 to 1 across the picture, with Y up. */
export interface Gizmo {
  object: Object3D;
  /** Places it at `frame`, which has no scale. During a drag it stays with the pointer. */
  show(kind: GizmoKind, frame: Matrix4, viewHeightPixels: number): void;
  hide(): void;
  /** Highlights the handle under the pointer, and returns its name. */
  hover(pointer: Vector2): string | null;
  /** Grabs the handle under the pointer, if there is one, and returns the function that drags it. */
  grab(pointer: Vector2): ((pointer: Vector2, snaps: boolean) => GizmoChange) | undefined;
  release(): void;
  dispose(): void;
}

export const SNAP_METRES = 0.05;
const SNAP_RADIANS = MathUtils.degToRad(15);

/** The height of a view at which three.js draws the gizmo at a good size. */
const NATURAL_PIXELS = 560;

/** three.js turns an edge-on ring by about 1.5° a pixel, which is too coarse for a correction. */
const RING_GAIN = 0.35;

const AXES: Partial<Record<string, Vector3>> = {
  X: new Vector3(1, 0, 0),
  Y: new Vector3(0, 1, 0),
  Z: new Vector3(0, 0, 1),
};

/** `onChange` is called whenever it needs drawing again. */
export function createGizmo(camera: Camera, onChange: () => void): Gizmo {
  const handle = new Object3D();
  const controls = new TransformControls(camera);
  controls.addEventListener('change', onChange);
  controls.space = 'local';
  // Its trackball would cover the ring that faces the camera, and take clicks meant for bones.
  controls.showXYZE = false;
  controls.setColors(PALETTE.axisX, PALETTE.axisY, PALETTE.axisZ, '#ffffff');
  const helper = controls.getHelper();
  const object = new Group().add(handle, helper);
  // Its typings ask for a whole event, of which it reads only these.
  const eventAt = ({ x, y }: Vector2, button: number): PointerEvent =>
    ({ x, y, button }) as PointerEvent;

  const gizmo: Gizmo = {
    object,
    show(kind, frame, viewHeightPixels) {
      controls.size = NATURAL_PIXELS / viewHeightPixels;
      if (controls.dragging) return;
      frame.decompose(handle.position, handle.quaternion, new Vector3());
      controls.mode = kind === 'move' ? 'translate' : 'rotate';
      controls.showX = controls.showZ = kind !== 'spin';
      controls.attach(handle);
    },
    hide: () => void controls.detach(),
    hover(pointer) {
      object.updateMatrixWorld();
      controls.pointerHover(eventAt(pointer, -1));
      return controls.axis;
    },
    grab(from) {
      const name = gizmo.hover(from);
      if (name === null) return undefined;
      controls.pointerDown(eventAt(from, 0));
      const start = handle.clone();
      const toStart = start.quaternion.clone().invert();
      const isTurning = controls.mode === 'rotate';
      const axis = isTurning ? AXES[name] : undefined;
      const angleAt = axis && ringAngle(camera, start, axis, from);
      const gain = isTurning && name !== 'E' ? RING_GAIN : 1;
      return (pointer, snaps) => {
        controls.translationSnap = snaps ? SNAP_METRES : null;
        controls.rotationSnap = snaps ? SNAP_RADIANS : null;
        if (axis && angleAt) {
          const exact = angleAt(pointer);
          const angle = snaps ? Math.round(exact / SNAP_RADIANS) * SNAP_RADIANS : exact;
          handle.quaternion.setFromAxisAngle(axis, angle).premultiply(start.quaternion);
        } else controls.pointerMove(eventAt(from.clone().lerp(pointer, gain), -1));
        return {
          offset: handle.position.clone().sub(start.position).applyQuaternion(toStart),
          turn: toStart.clone().multiply(handle.quaternion),
        };
      };
    },
    release: () => controls.pointerUp(null),
    dispose: () => helper.dispose(),
  };
  return gizmo;
}

/**
 * How far round a ring a pointer has gone since `from`, so that the ring stays under it.
 * Undefined for a ring that is seen so nearly edge-on that this would be erratic.
 */
function ringAngle(
  camera: Camera,
  { position, quaternion }: Object3D,
  axis: Vector3,
  from: Vector2,
): ((pointer: Vector2) => number) | undefined {
  const normal = axis.clone().applyQuaternion(quaternion);
  const toCamera = camera.position.clone().sub(position).normalize();
  if (Math.abs(normal.dot(toCamera)) < 0.45) return undefined;
  const plane = new Plane().setFromNormalAndCoplanarPoint(normal, position);
  const caster = new Raycaster();
  const spokeAt = (pointer: Vector2): Vector3 => {
    caster.setFromCamera(pointer, camera);
    const hit = caster.ray.intersectPlane(plane, new Vector3());
    return hit ? hit.sub(position) : caster.ray.direction.clone().projectOnPlane(normal);
  };
  const first = spokeAt(from);
  return (pointer) => {
    const spoke = spokeAt(pointer);
    return Math.atan2(first.clone().cross(spoke).dot(normal), first.dot(spoke));
  };
}
