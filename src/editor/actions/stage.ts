import { text } from '../../base/text';
import { addScenery, removeScenery, updateLight } from '../../project/edits/stage';
import type { Project } from '../../project/schema';
import { commitEdit } from '../state/editor';
import { rigsOf, selectLastProp, whyNotHeld, withHeldProp } from '../state/edits/cast';
import { setModel } from '../state/edits/files';
import { contextOf, select, selectCharacter } from '../state/selection';
import { type Action, togglePreference } from './action';

export const showStage: Action = {
  id: 'stage.show',
  label: text`Stage and light…`,
  run: (editor) => select(editor, { kind: 'stage' }),
};

export const showFrame: Action = {
  id: 'view.showFrame',
  label: text`Show the video's frame`,
  whyDisabled: (editor) =>
    contextOf(editor).project.stage.frame ? null : text`Choose a frame in Stage and light first.`,
  ...togglePreference('showFrame'),
};

export function makeScenery(path: string): Action {
  return {
    id: 'library.scenery',
    label: text`Use as scenery`,
    whyDisabled: ({ content }) =>
      content.getState().files[path]?.hasMesh ? null : text`It has no mesh.`,
    run(editor) {
      const index = contextOf(editor).project.stage.scenery.length;
      if (commitEdit(editor, text`Add scenery`, (project) => addScenery(project, path)))
        select(editor, { kind: 'scenery', index });
    },
  };
}

export function playLightKeys(file: string): Action {
  return {
    id: 'library.light',
    label: text`Play its light keys`,
    whyDisabled: ({ content }) =>
      content.getState().files[file]?.light ? null : text`The file has no light keys.`,
    run(editor) {
      commitEdit(editor, text`Change light keys`, (project) => updateLight(project, { file }));
      showStage.run(editor);
    },
  };
}

export function removeSceneryAction(index: number): Action {
  return {
    id: 'stage.removeScenery',
    label: text`Remove the scenery`,
    run(editor) {
      showStage.run(editor);
      commitEdit(editor, text`Remove scenery`, (project) => removeScenery(project, index));
    },
  };
}

export const removeSelectedScenery: Action = {
  ...removeSceneryAction(0),
  run(editor) {
    const { selection } = contextOf(editor);
    if (selection.kind === 'scenery') removeSceneryAction(selection.index).run(editor);
  },
};

/** Puts a wrong guess right, as does `sceneryToCharacter`: the model is scenery no longer. */
export function sceneryToProp(model: string): Action {
  return {
    id: 'stage.toProp',
    label: text`Make it a prop`,
    whyDisabled: (editor) => whyNotHeld(editor, model),
    run(editor) {
      if (
        commitEdit(editor, text`Add prop`, (p) => withHeldProp(editor, offStage(p, model), model))
      )
        selectLastProp(editor);
    },
  };
}

export function sceneryToCharacter(model: string): Action {
  return {
    id: 'stage.toCharacter',
    label: text`Make it the character`,
    whyDisabled: (editor) =>
      rigsOf(editor)(model)?.bones.length ? null : text`It has no skeleton.`,
    run(editor) {
      const { characterIndex } = contextOf(editor);
      commitEdit(editor, text`Change character`, (project) =>
        setModel(offStage(project, model), characterIndex, model, rigsOf(editor)),
      );
      selectCharacter(editor, characterIndex);
      editor.view.setState({ selectedNode: null });
    },
  };
}

function offStage(project: Project, model: string): Project {
  const index = project.stage.scenery.findLastIndex((piece) => piece.model === model);
  return index < 0 ? project : removeScenery(project, index);
}
