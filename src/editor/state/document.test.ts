import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { text } from '../../core/text';
import { createProject } from '../../project/create';
import { createDocumentStore } from './document';

describe('the document', () => {
  it('restores the exact project at every undo and redo, one step a gesture', () => {
    const gesture = fc.record({ previews: fc.nat(4), finished: fc.boolean() });
    fc.assert(
      fc.property(fc.array(gesture), (gestures) => {
        const { getState } = createDocumentStore(createProject('hero.vrm'));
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
});
