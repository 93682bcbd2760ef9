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
  const { selectedNode } = editor.view.getState();
  return selectedNode === null
    ? undefined
    : fixBones(editor, project, new Map([[selectedNode, turn]]));
}

/** The same for any of the selected character's nodes, each with a turn in its own body axes. */
export function fixBones(
  editor: Editor,
  project: Project,
  turns: ReadonlyMap<number, Quaternion>,
): Added | undefined {
  const { character } = editor.view.getState();
  const { cast, durationSeconds } = editor.content.getState();
  const rig = cast[character]?.model.rig;
  const bones = rig ? listBones(rig).filter(({ node }) => turns.has(node)) : [];
  if (!rig || bones.length === 0) return undefined;
  const { time } = editor.transport.getState();
  const fix = poseFixAt(project, { character, time, durationSeconds, layerName: t`Pose fix` });
  let fixed = fix.project;
  for (const bone of bones) {
    const turn = turns.get(bone.node);
    if (turn) fixed = turnBone(fixed, fix.id, rig, bone, turn);
  }
  return { project: fixed, id: fix.id };
}
