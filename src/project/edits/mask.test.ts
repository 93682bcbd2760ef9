import { describe, expect, it } from 'vitest';
import { type BoneInfo, listBones } from '../../rig/rig';
import { buildRig } from '../../testing/build';
import { projectOf } from '../../testing/library';
import { activeEntries, entryFor, soften, toggleMark, updateMask } from './mask';

const rig = buildRig([
  ['hips', null, [0, 1, 0]],
  ['spine', 'hips', [0, 0.1, 0]],
  ['Tail', 'hips', [0, 0, -0.1]],
  ['Fin', 'Tail', [0.1, 0, 0]],
  ['Fin', 'Tail', [-0.1, 0, 0]],
]);
const [, spine, tail, , secondFin]: BoneInfo[] = listBones(rig);

describe('mask edits', () => {
  it('name a bone by its role, else by a unique name, else by number', () => {
    expect([spine, tail, secondFin].map((bone) => entryFor(rig, bone))).toEqual([
      'spine',
      'Tail',
      5,
    ]);
  });

  it('read no entry after a 0 or a leading -1', () => {
    expect(activeEntries([2, 3, 0, 4])).toEqual([2, 3]);
    expect(activeEntries([-1, 2])).toEqual([]);
  });

  it('move a bone from one list to the other, however it was named', () => {
    expect(toggleMark(rig, { list: [2, 3] }, spine, 'notlist')).toEqual({
      list: [3],
      notlist: ['spine'],
    });
  });

  it('go back to no mask when the last mark is taken off', () => {
    const mask = { list: ['spine'] };
    const project = updateMask(projectOf('m', [{ mask }]), 1, toggleMark(rig, mask, spine, 'list'));
    expect(project.characters[0].layers[0]).not.toHaveProperty('mask');
  });

  it('keep one weight for each bone', () => {
    const mask = { weights: { 2: 0.5, Tail: 0.2 } };
    expect(soften(rig, mask, spine, 0.3)).toEqual({ weights: { Tail: 0.2, spine: 0.3 } });
    expect(soften(rig, mask, tail, undefined)).toEqual({ weights: { 2: 0.5 } });
  });
});
