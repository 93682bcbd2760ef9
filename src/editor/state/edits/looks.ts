import { Quaternion, Vector3 } from 'three';
import { LIMITS } from '../../../base/limits';
import { createLook } from '../../../project/create';
import { tidy, toMillimetres } from '../../../project/edits/patch';
import { type AddedTimed, addTimed } from '../../../project/edits/timed';
import type { Look, Project } from '../../../project/schema';
import { DEGREE, type Vec3 } from '../../../rig/math';
import { createPose } from '../../../rig/pose';
import { createWorld, worldPosition } from '../../../rig/world';
import { stageMatrix } from '../../../runtime/targets';
import { cameraOf } from '../camera';
import type { Editor } from '../editor';
import { playheadFrame } from '../playhead';
import { contextOf } from '../selection';

const NEW_LOOK_SECONDS = 2;
const TURN_SECONDS = 0.4;

/** Adds a look for the selected character, from the playhead. */
export function addLook(editor: Editor, project: Project, at: Look['at']): AddedTimed<'looks'> {
  const start = tidy(playheadFrame(editor));
  const end = tidy(Math.min(start + NEW_LOOK_SECONDS, LIMITS.seconds));
  const look = createLook(at, { start, end, fadeIn: TURN_SECONDS, fadeOut: TURN_SECONDS });
  return addTimed(project, { character: contextOf(editor).characterIndex, lane: 'looks' }, look);
}

/** A point in view, between the selected character's head and the viewer, and a little to one side. */
export function pointInView(editor: Editor): Vec3 {
  const { position, rotation } = cameraOf(editor).userShot();
  const head = headOnStage(editor);
  const toViewer = new Vector3(...position).sub(head);
  const aside = new Vector3(0.1 * toViewer.length(), 0, 0).applyQuaternion(
    new Quaternion(...rotation),
  );
  return toMillimetres(head.addScaledVector(toViewer, 0.2).add(aside));
}

/** The direction of the viewer from the selected character's head, as the stage's `audience`. */
export function audienceInView(editor: Editor): { azimuth: number; elevation: number } {
  const { x, y, z } = new Vector3(...cameraOf(editor).userShot().position).sub(headOnStage(editor));
  const degrees = (radians: number): number => Math.round(radians / DEGREE) + 0;
  return {
    azimuth: degrees(Math.atan2(x, z)),
    elevation: degrees(Math.atan2(y, Math.hypot(x, z))),
  };
}

function headOnStage(editor: Editor): Vector3 {
  const { character, characterIndex } = contextOf(editor);
  const { rig, poseAt } = editor.content.getState().cast[characterIndex]?.evaluator ?? {};
  if (!rig || !poseAt) return new Vector3(...character.position);
  const pose = createPose(rig);
  poseAt(pose, editor.transport.getState().time);
  return worldPosition(createWorld(rig, pose), rig.roles.head ?? 0).applyMatrix4(
    stageMatrix(character),
  );
}
