import { describe, expect, it } from 'vitest';
import { render, text } from '../../base/text';
import { createPin } from '../../project/create';
import { updateCharacter } from '../../project/edits/settings';
import { updateStrips } from '../../project/edits/strips';
import { restoreProject } from '../../project/restore';
import { saveProject } from '../../project/save';
import type { Project, ProjectFile } from '../../project/schema';
import { createEditor, type Editor } from '../state/editor';
import { addClip } from '../state/edits/add-clip';
import { contextOf, selectMedia, selectStrips } from '../state/selection';
import { addToLane } from './library';
import { runAction } from './status';
import { ACTIONS } from './table';

/** No file is read here, so a strip lasts a second, or until its `out`. */

const TWO_HOURS = 7200;
const CLIP = { file: 'walk.vrma', clip: 'Walk' };

type Layers = ProjectFile['characters'][number]['layers'];

/** An editor with its first strip selected. */
function open(layers: Layers, rest: Partial<ProjectFile> = {}): Editor {
  const file = { kasane: 1, characters: [{ model: 'a.vrm', layers }], ...rest };
  const editor = createEditor(restoreProject(file));
  const first = contextOf(editor).character.layers.at(0)?.strips.at(0);
  if (first) selectStrips(editor, [first.id]);
  return editor;
}

function run(editor: Editor, id: string, time = 0): void {
  editor.transport.setState({ time });
  for (const action of ACTIONS) if (action.id === id) runAction(editor, action);
}

function expectRefusal(editor: Editor, edit: () => void): void {
  const { committed } = editor.document.getState();
  const { selection } = editor.view.getState();
  editor.notices.setState({ notices: [] });
  edit();
  expect(editor.document.getState().project === committed, 'The project is as it was').toBe(true);
  expect(editor.view.getState().selection).toEqual(selection);
  expect(JSON.stringify(editor.notices.getState().notices)).toMatch(/limit/);
}

describe('an edit after which the project could not be opened is refused aloud:', () => {
  it('a strip that starts after two hours', () => {
    const editor = open([{ strips: [{ start: TWO_HOURS - 1, loop: 10 }] }]);
    run(editor, 'strip.copy');
    expectRefusal(editor, () => addClip(editor, CLIP));
    for (const id of ['strip.split', 'strip.duplicate', 'strip.paste'])
      expectRefusal(editor, () => run(editor, id, TWO_HOURS + 2));

    run(editor, 'strip.split', TWO_HOURS);
    const reopened = restoreProject(saveProject(contextOf(editor).project));
    expect(reopened.characters[0].layers[0].strips).toHaveLength(2);
  });

  it('a sound that starts after two hours', () => {
    const editor = open([], { sounds: [{ file: 'a.wav', start: TWO_HOURS - 1, out: 10 }] });
    selectMedia(editor, { lane: 'sounds', index: 0 });
    expectRefusal(editor, () => addToLane('sounds', 'a.wav').run(editor));
    for (const id of ['strip.split', 'strip.duplicate'])
      expectRefusal(editor, () => run(editor, id, TWO_HOURS + 2));
  });

  it('one marker or range more than 20,000', () => {
    const many = <T>(item: (i: number) => T): T[] =>
      Array.from({ length: 20_000 }, (_, i) => item(i));
    const editor = open([{ strips: [{}] }], {
      markers: many(() => ({ time: 0 })),
      ranges: many((i) => ({ name: `${i}`, end: 1 })),
    });
    for (const id of ['marker.add', 'marker.tempo', 'namedRange.add'])
      expectRefusal(editor, () => run(editor, id, 1));
    // Where there is a marker already, that one is selected.
    run(editor, 'marker.add', 0);
    expect(editor.view.getState().selection).toEqual({ kind: 'media', lane: 'markers', index: 0 });
  });

  it('a first layer for a character, when the others have 256', () => {
    const full = { model: 'b.vrm', layers: Array.from({ length: 256 }, () => ({})) };
    const editor = open([], { characters: [{ model: 'a.vrm' }, full] });
    expectRefusal(editor, () => addClip(editor, CLIP));
  });
});

it.each<[string, (project: Project) => Project]>([
  ['strips[1].speed', (project) => updateStrips(project, [3], { speed: Number.NaN })],
  ['strips[1].morphs', (project) => updateStrips(project, [3], { morphs: { aa: [[8000, 1]] } })],
  [
    'pins[0].end',
    (project) => updateCharacter(project, 0, { pins: [createPin('leftHand', { end: 8000 })] }),
  ],
  ['"Gone"', (project) => updateCharacter(project, 0, { layersFrom: 'Gone' })],
])('an edit that the schema would refuse is discarded, naming %s', (key, edit) => {
  const editor = open([{ strips: [{}, { start: 1 }] }]);
  const { committed, commit } = editor.document.getState();
  expect(commit(text`Undo`, edit(committed))).toBe(false);
  expect(editor.document.getState().project).toBe(committed);
  expect(render(editor.notices.getState().notices[0].text)).toContain(key);
});
