import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { render } from '../../base/text';
import { restoreProject } from '../../project/restore';
import { saveProject } from '../../project/save';
import { openHeadless } from '../../testing/editor';
import type { Editor } from '../state/editor';
import type { Selection } from '../state/view';
import type { Action } from './action';
import { addToCast } from './cast';
import { clipboardActions } from './edit';
import { redo, undo } from './history';
import { layerActionGroups } from './layers';
import type { Menu } from './menus';
import { findCommands } from './search';
import { selectionActions } from './select';
import { runAction } from './status';
import { cuttingActions, movingActions } from './strips';
import { ACTIONS, MENU_BAR } from './table';
import { fitTimeline, toggleRipple, toggleSnap, zoomIn, zoomOut } from './timeline';

const SLOW = { timeout: 120_000 };

function byId(id: string): Action {
  const action = ACTIONS.find((each) => each.id === id);
  if (!action) throw new Error(`There is no action ${id}.`);
  return action;
}

function repeats(values: string[]): string[] {
  return values.filter((value, i) => values.indexOf(value) < i);
}

/** One selection of each kind. */
function selections(editor: Editor): Selection[] {
  const [{ id, strips }] = editor.document.getState().committed.characters[0].layers;
  return [
    { kind: 'none' },
    { kind: 'character' },
    { kind: 'prop', index: 0 },
    { kind: 'range', index: 0 },
    { kind: 'media', lane: 'markers', index: 0 },
    { kind: 'layer', id },
    { kind: 'strips', ids: [strips[0].id] },
    { kind: 'window', id: strips[1].id },
    { kind: 'file', path: strips[0].file ?? '', clip: 'Walk' },
  ];
}

describe('the action table', () => {
  it('has no id or name twice', () => {
    expect(repeats(ACTIONS.map(({ id }) => id))).toEqual([]);
    expect(repeats(ACTIONS.map(({ label }) => render(label)))).toEqual([]);
  });

  it('gives no key to two actions that can run at once', SLOW, async () => {
    const editor = await openHeadless();
    runAction(editor, byId('namedRange.add'));
    runAction(editor, byId('marker.add'));
    for (const selection of selections(editor)) {
      editor.view.setState({ selection });
      const keys = ACTIONS.filter((action) => !action.whyDisabled?.(editor)).flatMap(
        (action) => action.keys ?? [],
      );
      expect(repeats(keys), selection.kind).toEqual([]);
    }
  });

  it('has no menu too tall for a window 720 pixels high', () => {
    const check = ({ entries }: Menu): void => {
      const pixels = entries.reduce((sum, entry) => sum + (entry === 'separator' ? 9 : 26), 0);
      expect(pixels).toBeLessThan(660);
      for (const entry of entries) if (entry !== 'separator' && 'entries' in entry) check(entry);
    };
    MENU_BAR.forEach(check);
  });
});

it('Delete removes a selected range, marker, layer or strip', SLOW, async () => {
  const editor = await openHeadless();
  runAction(editor, byId('namedRange.add'));
  runAction(editor, byId('marker.add'));
  const counts = (): Record<string, number> => {
    const {
      ranges,
      markers,
      characters: [{ layers }],
    } = editor.project();
    return {
      range: ranges.length,
      media: markers.length,
      layer: layers.length,
      strips: layers[0].strips.length,
    };
  };
  const before = counts();
  const chosen = selections(editor).filter(({ kind }) => kind in before);
  expect(chosen).toHaveLength(4);
  for (const selection of chosen) {
    editor.view.setState({ selection });
    runAction(editor, byId('strip.delete'));
    expect(counts()[selection.kind], selection.kind).toBe(before[selection.kind] - 1);
    runAction(editor, undo);
  }
});

it('Delete removes a selected character, but not the last one', SLOW, async () => {
  const editor = await openHeadless();
  await editor.settle();
  runAction(editor, addToCast(editor.project().characters[0].model));
  expect(editor.project().characters).toHaveLength(2);
  for (const _ of [1, 2]) {
    editor.view.setState({ selection: { kind: 'character' } });
    runAction(editor, byId('strip.delete'));
    expect(editor.project().characters).toHaveLength(1);
  }
});

it('the palette finds by words in any order, and lists first what can run', SLOW, async () => {
  const editor = await openHeadless();
  const found = (query: string): string[] => findCommands(editor, query).map(({ label }) => label);
  expect(found('layer add')[0]).toBe('Add layer');
  expect(found('ｓｐｌｉｔ')).toEqual(['Split at playhead']);
  expect(found('no such thing')).toEqual([]);
  const [first, ...rest] = findCommands(editor, 'mute');
  expect([first.whyDisabled, rest]).toEqual(['Select a layer first.', []]);
  expect(found('layer').indexOf('Add layer')).toBeLessThan(found('layer').indexOf('Mute layer'));
});

it('any run of edits saves as it is, and undoes and redoes exactly', SLOW, async () => {
  const editor = await openHeadless();
  await editor.settle();
  const sample = editor.project();
  const actions = [
    clipboardActions,
    cuttingActions,
    movingActions,
    selectionActions,
    ...layerActionGroups,
    [zoomIn, zoomOut, fitTimeline, toggleSnap, toggleRipple],
  ].flat();
  const step = fc.tuple(
    fc.constantFrom(...actions.map(({ id }) => id)),
    fc.integer({ min: 0, max: 200 }),
    fc.option(fc.nat()),
  );
  let edits = 0;
  fc.assert(
    fc.property(fc.array(step, { minLength: 5, maxLength: 25 }), (steps) => {
      editor.document.getState().reset(sample);
      const history = [saveProject(sample)];
      for (const [id, frame, pick] of steps) {
        const strips = editor.project().characters[0].layers.flatMap((layer) => layer.strips);
        if (pick !== null && strips.length > 0) {
          const ids = [strips[pick % strips.length].id];
          editor.view.setState({ selection: { kind: 'strips', ids } });
        }
        editor.transport.setState({ time: frame / 30 });
        const before = editor.project();
        runAction(editor, byId(id));
        if (editor.project() === before) continue;
        history.push(saveProject(editor.project()));
        expect(saveProject(restoreProject(saveProject(editor.project())))).toEqual(history.at(-1));
      }
      edits += history.length - 1;
      expect(editor.document.getState().past).toHaveLength(history.length - 1);
      for (const saved of history.toReversed().slice(1)) {
        runAction(editor, undo);
        expect(saveProject(editor.project())).toEqual(saved);
      }
      expect(editor.project()).toBe(sample);
      for (const saved of history.slice(1)) {
        runAction(editor, redo);
        expect(saveProject(editor.project())).toEqual(saved);
      }
    }),
    { numRuns: 40 },
  );
  expect(edits).toBeGreaterThan(50);
});
