import { describe, expect, it } from 'vitest';
import { legGoals } from '../../rig/mmd/goals';
import { ROLES } from '../../rig/roles';
import { turn } from '../../testing/build';
import { distance, playMmd, solveVmd } from '../../testing/mmd-play';
import { standardMmdRig } from './standard';

describe('standardMmdRig', () => {
  const rig = standardMmdRig();
  const name = (node = -1): string => rig.nodes[node].name;

  it('has every role but the jaw, with the pelvis as hips', () => {
    expect(ROLES.filter((role) => rig.roles[role] === undefined)).toEqual(['jaw']);
    expect([rig.roles.hips, rig.roles.rightThumbMetacarpal].map(name)).toEqual([
      '下半身',
      '右親指０',
    ]);
  });

  it('says which leg each goal serves', () => {
    expect(
      legGoals(rig).map((goal) => [
        name(goal.node),
        goal.side,
        goal.part,
        ...goal.handles.map(name),
      ]),
    ).toEqual([
      ['左足ＩＫ', 'left', 'ankle', '左足IK親'],
      ['左つま先ＩＫ', 'left', 'toe', '左足IK親'],
      ['右足ＩＫ', 'right', 'ankle', '右足IK親'],
      ['右つま先ＩＫ', 'right', 'toe', '右足IK親'],
    ]);
  });

  it('takes the proportions of other legs, and keeps its feet planted', () => {
    const stocky = standardMmdRig({ thigh: 0.2, shin: 0.3, hipSpacing: 0.25 });
    const { clip } = solveVmd(stocky, {
      bones: [
        { name: 'センター' },
        { name: 'センター', frame: 1, position: [1, -2, 1] },
        { name: '腰' },
        { name: '腰', frame: 1, rotation: turn('y', 30) },
      ],
    });
    const [rest, crouch] = [0, 1].map(playMmd(stocky, clip));
    const length = (a: string, b: string): number => distance(rest.position(a), rest.position(b));
    expect(length('左足', '左ひざ') / length('左ひざ', '左足首')).toBeCloseTo(2 / 3, 5);
    expect(length('左足', '右足') / length('左足', '左ひざ')).toBeCloseTo(1.25, 5);
    for (const bone of ['左足首', '左つま先', '右足首', '右つま先']) {
      // Each of the two links stops within 1e-4 radians of its aim, on a leg of 9.4 units.
      expect(distance(crouch.position(bone), rest.position(bone))).toBeLessThan(2e-3);
    }
  });
});
