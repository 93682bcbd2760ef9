import type { Quaternion } from 'three';
import type { Added } from '../../../project/edits/layers';
import { poseFixAt, turnBone } from '../../../project/edits/pose-fix';
import type { Project } from '../../../project/schema';
import { listBones } from '../../../rig/rig';
import { t } from '../../locale/language';
import type { Editor } from '../editor';

/** The project with the selected bone turned at the playhead, and the pose strip that does it. */
export function fixSelectedBone(
  editor: Editor,
  project: Project,
  turn: Quaternion,
): Added | undefined {
  const { character, selectedNode } = editor.view.getState();
  const { cast, durationSeconds } = editor.content.getState();
  const rig = cast[character]?.model.rig;
  const bone = rig && listBones(rig).find(({ node }) => node === selectedNode);
  if (!bone) return undefined;
  const { time } = editor.transport.getState();
  const fix = poseFixAt(project, { character, time, durationSeconds, layerName: t`Pose fix` });
  return { project: turnBone(fix.project, fix.id, rig, bone, turn), id: fix.id };
}
