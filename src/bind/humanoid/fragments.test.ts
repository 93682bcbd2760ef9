import { expect, test } from 'vitest';
import { type BoneRow, buildRig } from '../../testing/build';
import { findRoles } from './find-roles';

const trunk = (prefix: string): BoneRow[] => [
  [`${prefix}Hips`, null, [0, 1, 0]],
  [`${prefix}Spine`, `${prefix}Hips`, [0, 0.1, 0]],
  [`${prefix}LeftArm`, `${prefix}Spine`, [0.2, 0.3, 0]],
];

test.each(['mixamorig:', 'mixamorig', 'mixamorig1:', 'mixamorig_', ''])(
  'a trunk with one arm has roles under the prefix "%s"',
  (prefix) => {
    expect(findRoles(buildRig(trunk(prefix))).roles).toEqual({
      hips: 0,
      spine: 1,
      leftUpperArm: 2,
    });
  },
);

test('a few human names among others, or with no hips, make no humanoid', () => {
  const fins = [1, 2, 3, 4].map((n): BoneRow => [`Fin${n}`, 'Spine', [0, 0, n]]);
  expect(findRoles(buildRig([...trunk(''), ...fins])).from).toBe('none');
  const lamp: BoneRow[] = [
    ['Base', null, [0, 0, 0]],
    ['Neck', 'Base', [0, 0.3, 0]],
    ['Head', 'Neck', [0, 0.3, 0]],
  ];
  expect(findRoles(buildRig(lamp)).from).toBe('none');
});
