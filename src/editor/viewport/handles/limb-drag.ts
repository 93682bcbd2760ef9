import { Plane, Raycaster, Vector3 } from 'three';
import type { Text } from '../../../base/text';
import type { Project } from '../../../project/schema';
import { SNAP_METRES } from '../../../stage/gizmo';
import type { Pointer } from '../../fields/drag';
import { cameraOf } from '../../state/camera';
import type { Editor } from '../../state/editor';
import { pointerOn } from '../canvas/pointer';

/** What dragging a hand or a foot does to the project. */
export interface LimbDrag {
  /** Names the undo step. */
  label: Text;
  /** The project with the limb's end moved by `offset` on the stage. */
  edit(offset: Vector3): Project;
  /** Runs once the edit is committed. */
  done(): void;
}

/** Returns a function that gives how far a pointer has taken `point` across the view, on the stage. */
export function acrossView(
  editor: Editor,
  host: HTMLElement,
  point: Vector3,
  press: Pointer,
): (pointer: Pointer) => Vector3 {
  const { camera } = cameraOf(editor);
  const facing = camera.getWorldDirection(new Vector3());
  const plane = new Plane().setFromNormalAndCoplanarPoint(facing, point);
  const caster = new Raycaster();
  const under = (pointer: Pointer): Vector3 => {
    caster.setFromCamera(pointerOn(host, pointer), camera);
    return caster.ray.intersectPlane(plane, new Vector3()) ?? point.clone();
  };
  const from = under(press);
  return (pointer) => {
    const offset = under(pointer).sub(from);
    const snaps = pointer.ctrlKey || pointer.metaKey;
    return snaps ? offset.divideScalar(SNAP_METRES).round().multiplyScalar(SNAP_METRES) : offset;
  };
}
