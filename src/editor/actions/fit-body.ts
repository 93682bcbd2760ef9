import { text } from '../../base/text';
import { playedBy } from '../../project/cues/played';
import { updateStrips } from '../../project/edits/strips';
import type { Id, Project } from '../../project/schema';
import { allLayers } from '../state/clips';
import { commitEdit } from '../state/editor';
import type { Action } from './action';

/** Turns `fitBody` on for every strip and cue of every character, as a format 1 project needs. */
export const fitAllStrips: Action = {
  id: 'project.fitAll',
  label: text`Fit all strips to the body`,
  whyDisabled: ({ document }) =>
    unfitted(document.getState().committed).length > 0
      ? null
      : text`Every strip is set to fit the body already.`,
  run: (editor) =>
    commitEdit(editor, fitAllStrips.label, (project) =>
      updateStrips(project, unfitted(project), { fitBody: true }),
    ),
};

function unfitted(project: Project): Id[] {
  return playedBy(allLayers(project)).flatMap(({ id, fitBody }) => (fitBody ? [] : [id]));
}
