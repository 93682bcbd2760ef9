import { expect, it } from 'vitest';
import { LIMITS } from '../../base/limits';
import { createCharacter, createProject } from '../../project/create';
import { createEditor } from '../state/editor';
import { addToCast } from './cast';

it('keeps the selection in the cast when there is no room for another character', () => {
  const characters = Array.from({ length: LIMITS.characters }, () => createCharacter('m'));
  const editor = createEditor({ ...createProject('m'), characters });
  addToCast('m').run(editor);
  expect(editor.document.getState().past).toEqual([]);
  expect(editor.view.getState().character).toBe(0);
});
