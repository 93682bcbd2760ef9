import { text } from '../../base/text';
import type { Action } from './action';

export const undo: Action = {
  id: 'history.undo',
  label: text`Undo`,
  keys: ['Mod+Z'],
  whyDisabled: ({ document }) =>
    document.getState().past.length > 0 ? null : text`There is nothing to undo.`,
  run: ({ document }) => document.getState().undo(),
};

export const redo: Action = {
  id: 'history.redo',
  label: text`Redo`,
  keys: ['Mod+Shift+Z', 'Mod+Y'],
  whyDisabled: ({ document }) =>
    document.getState().future.length > 0 ? null : text`There is nothing to redo.`,
  run: ({ document }) => document.getState().redo(),
};
