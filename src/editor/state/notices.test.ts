import { expect, test } from 'vitest';
import { text } from '../../base/text';
import { updateStrips } from '../../project/edits/strips';
import { openHeadless } from '../../testing/editor';
import { notify } from './notices';

test('Undo and Redo take back what was said of the project that they leave, and no more', async () => {
  const editor = await openHeadless();
  const { commit, undo, redo } = editor.document.getState();
  for (const name of ['One', 'Two']) {
    commit(text`Rename project`, { ...editor.project(), name });
    notify(editor, text`${name}`, { offer: { label: text`Restore`, run() {} } });
  }
  notify(editor, text`${'Full'}`, { outlivesUndo: true });
  undo();
  expect(editor.said()).toEqual([': One', ': Full']);
  redo();
  expect(editor.said()).toEqual([': Full']);
});

test('the error of a broken strip goes when the strip is mended', async () => {
  const editor = await openHeadless();
  const { commit } = editor.document.getState();
  const { id } = editor.project().characters[0].layers[0].strips[0];
  const choose = async (clip) => {
    commit(text`Change clip`, updateStrips(editor.project(), [id], { clip }));
    await editor.settle();
  };
  await choose('Gone');
  expect(editor.said()).toEqual([expect.stringContaining('Gone')]);
  await choose('Walk');
  expect(editor.said()).toEqual([]);
});
