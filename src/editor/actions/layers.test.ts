import { expect, it } from 'vitest';
import { createProject } from '../../project/create';
import { createEditor } from '../state/editor';
import { seek } from '../state/playhead';
import { contextOf } from '../state/selection';
import { toggleWeightKey } from './layers';

it('a weight key that is added with the playhead between frames is removed from there too', () => {
  const editor = createEditor(createProject('a.vrm'));
  const layer = () => contextOf(editor).character.layers[0];
  seek(editor, 1.01);
  toggleWeightKey(editor, layer());
  expect(layer().weight).toEqual([[1, 1]]);
  toggleWeightKey(editor, layer());
  expect(layer().weight).toBe(1);
});
