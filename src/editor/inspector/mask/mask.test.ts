import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildRig, humanoidRows, nodeNamed } from '../../../testing/build';
import { formatEntries, parseEntries } from './entries';
import { boneTree, visibleBones } from './tree';

describe('typed lists', () => {
  it.each([
    ['3 5 0', [3, 5, 0]],
    ['[-1, 4]', [-1, 4]],
    ['３、１２', [3, 12]],
    ['spine leftHand, Left Arm', ['spine', 'leftHand', 'Left Arm']],
    ['左足ＩＫ, "12", "a, b"', ['左足ＩＫ', '12', 'a, b']],
  ])('reads %s', (typed, entries) => {
    expect(parseEntries(typed)).toEqual(entries);
  });

  it('reads back whatever it shows', () => {
    const name = fc.string({ unit: fc.constantFrom(...'a1 ",、[]-左'), minLength: 1 });
    const list = fc.array(fc.oneof(name, fc.integer({ min: -1, max: 999 })), { minLength: 1 });
    fc.assert(
      fc.property(list, (entries) => {
        expect(parseEntries(formatEntries(entries))).toEqual(entries);
      }),
    );
  });
});

describe('the bone tree', () => {
  const rig = buildRig(humanoidRows());
  const tree = boneTree(rig);
  const shown = (closed: string[], search = ''): string[] =>
    visibleBones(tree, new Set(closed.map((name) => nodeNamed(rig, name))), search).map(
      ({ name }) => name,
    );

  it('hides what hangs from a closed bone', () => {
    expect(shown(['spine', 'leftUpperLeg', 'rightLowerLeg'])).toEqual([
      'hips',
      'spine',
      'leftUpperLeg',
      'rightUpperLeg',
      'rightLowerLeg',
    ]);
  });

  it('searches closed branches too, by name, everyday name or number', () => {
    expect(shown(['hips'], 'HAND')).toEqual(['leftHand', 'rightHand']);
    expect(shown(['hips'], 'left forearm')).toEqual(['leftLowerArm']);
    expect(shown(['hips'], '３')).toEqual(['chest']);
  });
});
