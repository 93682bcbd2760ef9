import type { Warning } from '../../base/problem';
import { bytesOf } from '../../project/file-table';
import type { Project } from '../../project/schema';
import { backdropOf, imageOf, lightAt, stagePaths } from '../../project/stage';
import { checkStage } from '../../runtime/stage';
import type { SetPlan } from '../../stage/set';
import type { ContentState } from '../state/content';
import type { Editor } from '../state/editor';

/** The committed project's stage, from what the editor has read. */
export async function planSet(editor: Editor, castOnly: boolean): Promise<SetPlan> {
  const project = editor.document.getState().committed;
  const content = editor.content.getState();
  const stage = castOnly
    ? { ...project.stage, scenery: [], background: 'none', floor: false }
    : project.stage;
  const backdrop = backdropOf(stage);
  const image = backdrop.image && editor.session.getState().files.get(backdrop.image);
  return {
    scenery: stage.scenery.flatMap((piece, i) => {
      const { rig, surface } = content.scenery[i] ?? {};
      return rig && surface ? { ...piece, rig, surface } : [];
    }),
    backdrop,
    imageBytes: image ? await bytesOf(image.blob) : undefined,
    lightAt: (time) => lightAt(project, content, time),
  };
}

/** Why a part of the stage is left out. The set warns of its image itself. */
export function stageProblems(project: Project, { files, problems }: ContentState): Warning[] {
  const unread = stagePaths(project.stage)
    .filter((file) => file !== imageOf(project.stage))
    .flatMap((file) => (problems[file] ? { ...problems[file], file } : []));
  return [...unread, ...checkStage(project, files)];
}
