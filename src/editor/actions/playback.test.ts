import { describe, expect, it } from 'vitest';
import { createProject } from '../../project/create';
import { createEditor, type Editor } from '../state/editor';
import type { LiveCast } from '../state/live-cast';
import { seek } from '../state/playhead';
import { endRange, goToEnd, startRange } from './playback';

function open(durationSeconds: number): Editor {
  const editor = createEditor(createProject('a.vrm'));
  editor.content.setState({ durationSeconds });
  return editor;
}

describe('the play range', () => {
  it('lasts a frame when it starts at the end of a clip whose times are float32', () => {
    const editor = open(Math.fround(1.1));
    for (const action of [goToEnd, startRange]) action.run(editor);
    expect(editor.transport.getState().range).toEqual({
      start: 1.1,
      end: expect.closeTo(34 / 30, 6),
    });
  });

  it('keeps its other end in live mode, which plays without it', () => {
    const editor = open(10);
    editor.view.setState({ live: {} as LiveCast });
    seek(editor, 2);
    startRange.run(editor);
    seek(editor, 3);
    endRange.run(editor);
    expect(editor.transport.getState().range).toEqual({ start: 2, end: 3 });
  });
});
