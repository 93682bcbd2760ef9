import { describe, expect, it } from 'vitest';
import type { Vec3 } from '../rig/math';
import { MMD_METRES_PER_UNIT as UNIT } from '../rig/mmd/types';
import { buildClip, buildRig } from '../testing/build';
import {
  ball,
  type CharacterFile,
  evaluatorOf,
  largestStep,
  mmdRig,
  pivot,
  simulate,
  steps,
} from '../testing/physics';
import { snapshotAt } from '../testing/play';

/** Each hangs 0.8 m from a root that is 1.6 m up at rest, a little aslant. */
const BRAIDS = {
  'an MMD body': {
    rig: mmdRig(
      [
        ['root', null, [0, 20, 0]],
        ['braid', 'root', [0, 0, 0]],
        ['tip', 'braid', [2.8, -9.6, 0]],
      ],
      [
        ball(0, [0, 20, 0], { mode: 'follow' }),
        ball(1, [2.8, 10.4, 0], { linearDamping: 0.5, angularDamping: 0.5 }),
      ],
      [pivot([0, 1], [0, 20, 0])],
    ),
    character: {},
    metresPerUnit: UNIT,
    radius: 0.5 * UNIT,
  },
  'a spring': {
    rig: buildRig([
      ['root', null, [0, 1.6, 0]],
      ['braid', 'root', [0, 0, 0]],
      ['tip', 'braid', [0.224, -0.768, 0]],
    ]),
    character: { springs: [{ bone: 'braid', stiffness: 0.5, gravity: 1 }] },
    metresPerUnit: 1,
    radius: 0.015,
  },
};

describe.each(Object.entries(BRAIDS))(
  'a braid on %s',
  (_, { rig, character, metresPerUnit, radius }) => {
    /** The tip's height by time, as the root moves through `heights`, one every two seconds. */
    async function tipHeights(
      heights: number[],
      more: CharacterFile = {},
    ): Promise<(time: number) => number> {
      const keys = heights.map((y, i): [number, Vec3] => [2 * i, [0, y / metresPerUnit, 0]]);
      const layers = [{ strips: [{ root: 'authored' as const, clamp: true }] }];
      const clips = { '': buildClip(rig, { 'root.position': keys }) };
      const simulated = await simulate(evaluatorOf(rig, clips, { ...character, layers, ...more }));
      return (time) => snapshotAt(simulated, time).position('tip')[1];
    }

    it('folds as it is lowered on to the floor, and lies still there', async () => {
      const tipAt = await tipHeights([1.6, 0.3]);
      expect(Math.min(...steps(2, 4).map(tipAt))).toBeGreaterThan(0);
      expect(Math.abs(tipAt(4) - radius)).toBeLessThan(0.01);
      expect(largestStep(steps(3, 4).map(tipAt))).toBeLessThan(1e-4);
    });

    it('lies on it from the first frame', async () => {
      expect(Math.abs((await tipHeights([0.3, 0.3]))(0) - radius)).toBeLessThan(0.01);
    });

    it.each([2, -2])('has the ground of a character that is placed %i m up', async (y) => {
      const tipAt = await tipHeights([1.6, 0.3], { position: [0, y, 0] });
      expect(Math.abs(tipAt(4) - radius)).toBeLessThan(0.01);
    });

    it('has the ground of a platform that its strip is placed on', async () => {
      const strips = [
        { root: 'authored' as const, clamp: true, place: { position: [0, 2, 0] as Vec3 } },
      ];
      const tipAt = await tipHeights([1.6, 0.3], { layers: [{ strips }] });
      expect(Math.abs(tipAt(4) - 2 - radius)).toBeLessThan(0.01);
    });

    it('hangs freely from a body that dives under the floor, and comes out with it', async () => {
      const tipAt = await tipHeights([1.6, -1, -1, -1, 0.3]);
      expect(tipAt(6)).toBeLessThan(-1.7);
      expect(tipAt(11)).toBeGreaterThan(0);
    });
  },
);

it('lets a counterweight hang far below the floor', async () => {
  const rig = mmdRig(
    [
      ['root', null, [0, 15, 0]],
      ['weight', 'root', [0, -93, 0]],
    ],
    [ball(0, [0, 15, 0], { mode: 'follow' }), ball(1, [0, -78, 0])],
    [pivot([0, 1], [0, 15, 0])],
  );
  const simulated = await simulate(evaluatorOf(rig, {}, {}));
  expect(snapshotAt(simulated, 1).position('weight')[1]).toBeCloseTo(-78 * UNIT, 2);
});
