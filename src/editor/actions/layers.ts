import { LIMITS } from '../../base/limits';
import { type Text, text } from '../../base/text';
import {
  addLayer,
  duplicateLayer,
  hasRoom,
  moveLayer,
  removeLayer,
  updateLayer,
} from '../../project/edits/layers';
import { removeWeightKey, setWeightKey, weightKeyAt } from '../../project/edits/weight-keys';
import type { Character, Layer, Project } from '../../project/schema';
import { t } from '../locale/language';
import { commitEdit, type Editor } from '../state/editor';
import { memoizeLast } from '../state/memoize';
import { notifyNoRoom } from '../state/notices';
import { playheadFrame } from '../state/playhead';
import { contextOf, select } from '../state/selection';
import { nearestFrame } from '../state/time-unit';
import type { Action } from './action';

export function layerName({ name }: Layer, index: number): string {
  return name || t`Layer ${index + 1}`;
}

export function newLayerName({ layers }: Character): string {
  const taken = new Set(layers.map(layerName));
  let number = layers.length + 1;
  while (taken.has(t`Layer ${number}`)) number++;
  return t`Layer ${number}`;
}

export function toggleLayer(editor: Editor, layer: Layer, flag: 'mute' | 'solo'): void {
  const label = flag === 'mute' ? text`Mute layer` : text`Solo layer`;
  commitEdit(editor, label, (project) => updateLayer(project, layer.id, { [flag]: !layer[flag] }));
}

/** The index of the key that a playhead at `time` is on, or else of one on its frame, or -1. */
export function keyUnderPlayhead(weight: Layer['weight'], time: number, fps: number): number {
  const exact = weightKeyAt(weight, time);
  return exact >= 0 ? exact : weightKeyAt(weight, nearestFrame(time, fps));
}

/** Adds a weight key at the playhead, or removes the one that is there. */
export function toggleWeightKey(editor: Editor, { id, weight }: Layer): void {
  const { committed, commit } = editor.document.getState();
  const index = keyUnderPlayhead(weight, editor.transport.getState().time, committed.fps);
  if (index >= 0) commit(text`Remove weight key`, removeWeightKey(committed, id, index));
  else commit(text`Add weight key`, setWeightKey(committed, id, playheadFrame(editor)));
}

type LayerAction = Pick<Action, 'id' | 'label' | 'keys' | 'isChecked'>;

/** An action on the selected layer, or on the layer of the selected strips. */
function onLayer(action: LayerAction, run: (editor: Editor, layer: Layer) => void): Action {
  return {
    ...action,
    whyDisabled: (editor) => (contextOf(editor).layer ? null : text`Select a layer first.`),
    run(editor) {
      const { layer } = contextOf(editor);
      if (layer) run(editor, layer);
    },
  };
}

/** Memoised: its button checks it on every frame, and it counts every strip. */
const hasRoomForLayer = memoizeLast((project: Project) => hasRoom(project));

export const addLayerAction: Action = {
  id: 'layer.add',
  label: text`Add layer`,
  keys: ['Shift+A'],
  whyDisabled: (editor) =>
    hasRoomForLayer(contextOf(editor).project)
      ? null
      : text`A project can have ${LIMITS.layers} layers at most.`,
  run(editor) {
    const { project, character, characterIndex } = contextOf(editor);
    const added = addLayer(project, characterIndex, { name: newLayerName(character) });
    editor.document.getState().commit(text`Add layer`, added.project);
    select(editor, { kind: 'layer', id: added.id });
  },
};

const rename = onLayer(
  { id: 'layer.rename', label: text`Rename layer`, keys: ['F2'] },
  ({ timeline }, { id }) => timeline.setState({ renaming: id }),
);

export const editMask = onLayer(
  { id: 'layer.mask', label: text`Edit the mask`, keys: ['Shift+B'] },
  ({ view }) => view.setState({ layerTab: 'mask' }),
);

export const duplicateLayerAction = onLayer(
  { id: 'layer.duplicate', label: text`Duplicate layer` },
  (editor, layer) => {
    const { project, character } = contextOf(editor);
    if (!hasRoom(project, layer)) {
      notifyNoRoom(editor, text`Duplicate layer`);
      return;
    }
    const name = t`${layerName(layer, character.layers.indexOf(layer))} copy`;
    const added = duplicateLayer(project, layer.id, name);
    editor.document.getState().commit(text`Duplicate layer`, added.project);
    select(editor, { kind: 'layer', id: added.id });
  },
);

export const deleteLayer = onLayer(
  { id: 'layer.delete', label: text`Delete layer` },
  (editor, { id }) => {
    commitEdit(editor, text`Delete layer`, (project) => removeLayer(project, id));
    select(editor, { kind: 'none' });
  },
);

function flagAction(flag: 'mute' | 'solo', label: Text, key: string): Action {
  const isChecked = (editor: Editor): boolean => contextOf(editor).layer?.[flag] ?? false;
  return onLayer({ id: `layer.${flag}`, label, keys: [key], isChecked }, (editor, layer) =>
    toggleLayer(editor, layer, flag),
  );
}

function reorderAction(id: string, label: Text, key: string, steps: number): Action {
  return onLayer({ id, label, keys: [key] }, (editor, layer) =>
    commitEdit(editor, text`Reorder layers`, (project) => moveLayer(project, layer.id, steps)),
  );
}

export const layerActionGroups: Action[][] = [
  [addLayerAction, rename, duplicateLayerAction, deleteLayer],
  [
    editMask,
    flagAction('mute', text`Mute layer`, 'Alt+M'),
    flagAction('solo', text`Solo layer`, 'Alt+S'),
    onLayer(
      { id: 'layer.key', label: text`Add or remove weight key`, keys: ['K'] },
      toggleWeightKey,
    ),
  ],
  [
    reorderAction('layer.raise', text`Move layer up`, 'Mod+ArrowUp', 1),
    reorderAction('layer.lower', text`Move layer down`, 'Mod+ArrowDown', -1),
  ],
];
