import { describe, expect, it } from 'vitest';
import { castOf, stageCharacter } from '../../testing/pins';
import { restoreProject } from '../restore';
import { saveProject } from '../save';
import type { Project } from '../schema';
import { removeCharacter, renameCharacter, replaceModel } from './cast';
import { removeProp } from './props';
import { rippleEnd, rippleMove, rippleRemove } from './ripple';
import { duplicateTimed, moveTimed, splitTimed, trimTimed } from './timed';
import { trimEnd } from './trim';

const spans = ({ characters }: Project, index = 0) =>
  characters[index].pins.map(({ start, end }) => [start, end]);
const targets = ({ characters }: Project) => characters[0].pins.map(({ to }) => to);

describe('one item', () => {
  const project = castOf({ pins: [{ bone: 'leftHand', start: 1, end: 2 }] });
  const ref = { character: 0, lane: 'pins', index: 0 } as const;

  it('stops at time 0, and at its other end', () => {
    expect(spans(moveTimed(project, ref, -5))).toEqual([[0, 1]]);
    expect(spans(trimTimed(project, ref, 'start', 5))).toEqual([[2, 2]]);
  });

  it('splits and duplicates', () => {
    expect(spans(splitTimed(project, ref, 1.5).project)).toEqual([
      [1, 1.5],
      [1.5, 2],
    ]);
    expect(splitTimed(project, ref, 2)).toBeUndefined();
    expect(spans(duplicateTimed(project, ref).project)).toEqual([
      [1, 2],
      [2.2, 3.2],
    ]);
  });

  it('is saved without its defaults', () => {
    const saved = saveProject(project);
    expect(saved.characters[0].pins).toEqual([{ bone: 'leftHand', start: 1, end: 2 }]);
    expect(restoreProject(saved)).toEqual(project);
  });
});

describe('ripple edits', () => {
  const pins = [
    [0.5, 1],
    [2.5, 4],
    [3, 5],
    [4.5, undefined],
  ].map(([start, end]) => ({ bone: 'leftHand', start, end }));
  const layers = [{ strips: [0, 2, 4].map((start) => ({ start })) }, { strips: [{ start: 2 }] }];
  const project = castOf({ name: 'Lead', layers, pins }, { layersFrom: 'Lead', pins });
  const [[a, b], [overlay]] = project.characters[0].layers.map(({ strips }) =>
    strips.map(({ id }) => id),
  );
  const seconds = () => 2;

  it('take pins along with the first layer, on borrowers too', () => {
    const moved = rippleMove(project, [b], 1);
    expect(spans(moved)).toEqual([
      [0.5, 1],
      [3.5, 5],
      [4, 6],
      [5.5, undefined],
    ]);
    expect(spans(moved, 1)).toEqual(spans(moved));
    expect(spans(rippleEnd(trimEnd)(project, a, 1.5, seconds))[1]).toEqual([2, 3.5]);
    expect(spans(rippleMove(project, [overlay], 1))).toEqual(spans(project));
  });

  it('cut pins with the strip that they lie on', () => {
    expect(spans(rippleRemove(project, [b], seconds))).toEqual([
      [0.5, 1],
      [2, 3],
      [2.5, undefined],
    ]);
  });
});

describe('edits of the cast', () => {
  const props = ['a.glb', 'b.glb'].map((model) => ({ model, bone: 'head' }));
  const held = [{ prop: 'a.glb' }, { prop: 'b.glb' }, { bone: 'mixamorig:Head' }];
  const pins = [undefined, ...held.map((to) => ({ character: 'B', ...to }))].map((to) => ({
    bone: 'leftHand',
    to,
  }));
  const project = castOf({ pins }, { name: 'B', props });

  it('follow a new name, and keep the character named', () => {
    expect(targets(renameCharacter(project, 1, 'C'))[3].character).toBe('C');
    expect(targets(renameCharacter(project, 1, ''))[3].character).toBe('man 2');
  });

  it('remove the pins to what is removed', () => {
    expect(targets(removeProp(project, 1, 0))).toEqual([
      undefined,
      { character: 'B', prop: 1 },
      { character: 'B', bone: 'mixamorig:Head' },
    ]);
    expect(targets(removeCharacter(project, 1, () => undefined))).toEqual([undefined]);
  });

  it("rewrite a bone's name for another model", async () => {
    const rigs = new Map();
    for (const model of ['man.fbx', 'mannequin.vrm'])
      rigs.set(model, (await stageCharacter(castOf({ model }))).evaluator.rig);
    const changed = replaceModel(project, 1, 'mannequin.vrm', (model) => rigs.get(model));
    expect(targets(changed)[3]).toEqual({ character: 'B', bone: 'head' });
  });
});
