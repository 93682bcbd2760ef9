import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { render, text } from '../../base/text';
import { createProject } from '../../project/create';
import { addCharacter } from '../../project/edits/cast';
import { restoreProject } from '../../project/restore';
import { createEditor } from './editor';

describe('the document', () => {
  it('restores the exact project at every undo and redo, one step a gesture', () => {
    const gesture = fc.record({ previews: fc.nat(4), finished: fc.boolean() });
    fc.assert(
      fc.property(fc.array(gesture), (gestures) => {
        const { getState } = createEditor(createProject('hero.vrm')).document;
        const history = [getState().project];
        for (const { previews, finished } of gestures) {
          for (let i = 0; i < previews; i++) {
            getState().preview({ ...getState().committed, fps: i + 1 });
          }
          if (finished && previews > 0) history.push(getState().project);
          if (finished) getState().commit(text`Drag`);
          else getState().discard();
        }
        for (const project of history.toReversed()) {
          expect(getState().project).toBe(project);
          getState().undo();
        }
        for (const project of history) {
          expect(getState().project).toBe(project);
          getState().redo();
        }
      }),
    );
  });

  it('discards an edit whose project could not be opened again, and says why', () => {
    const full = restoreProject({
      kasane: 1,
      characters: [{ model: 'hero.vrm', layers: Array(256).fill({}) }],
    });
    const { document, notices } = createEditor(full);
    const { commit, preview } = document.getState();

    commit(text`Add character`, addCharacter(full, 'rival.vrm', 'Base'));
    preview({ ...full, duration: 7201 });
    expect(commit(text`Change length`)).toBe(false);
    expect(document.getState().project).toBe(full);
    expect(document.getState().past).toEqual([]);
    expect(notices.getState().notices.map((notice) => render(notice.text))).toEqual([
      expect.stringMatching(/"Add character".* 257 layers, and the limit is 256/),
      expect.stringMatching(/"Change length".* the limit is 2 hours/),
    ]);
    expect(commit(text`Change length`, { ...full, duration: 7200 })).toBe(true);
    expect(document.getState().committed.duration).toBe(7200);
  });
});
