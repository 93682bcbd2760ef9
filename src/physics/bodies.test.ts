import { describe, expect, it } from 'vitest';
import type { RigidBody } from '../rig/mmd/types';
import type { Rig } from '../rig/rig';
import type { Evaluator } from '../runtime/evaluator';
import { buildClip, turn } from '../testing/build';
import {
  ball,
  type CharacterFile,
  evaluatorOf,
  mmdRig,
  pendulum,
  pivot,
  simulate,
  steps,
} from '../testing/physics';
import { snapshotAt } from '../testing/play';
import { borrowBullet } from './bullet';

const UNIT = 0.08;

/** The root moves one unit sideways in a quarter of a second, and stays. */
function nudged(rig: Rig, more: CharacterFile = {}): Evaluator {
  const nudge = buildClip(rig, {
    'root.position': [
      [0, [0, 20, 0]],
      [0.25, [1, 20, 0]],
    ],
  });
  const strips = [{ clamp: true, root: 'authored' as const }];
  return evaluatorOf(rig, { '': nudge }, { layers: [{ strips }], ...more });
}

function periodOf(evaluator: Evaluator): number {
  const times = steps(0.5, 12);
  const x = times.map((time) => snapshotAt(evaluator, time).position('tip')[0] - UNIT);
  const rising = times.filter((_, i) => x[i - 1] < 0 && x[i] >= 0);
  return (rising[rising.length - 1] - rising[0]) / (rising.length - 1);
}

describe('a pendulum', () => {
  const ideal = 2 * Math.PI * Math.sqrt(10 / 98);

  it('has the period of its length', async () => {
    expect(periodOf(await simulate(nudged(pendulum()))) / ideal).toBeCloseTo(1, 1.5);
  });

  it('swings twice as fast under four times the gravity', async () => {
    const heavy = await simulate(nudged(pendulum(), { gravity: 4 }));
    expect(periodOf(heavy) / ideal).toBeCloseTo(0.5, 1.5);
  });

  it('is quickened by a spring in its joint', async () => {
    // The spring pulls with 980 a radian, and so does gravity: 1 × 98 × 10.
    const sprung = pendulum({}, { angularStiffness: [0, 0, 980] });
    expect(periodOf(await simulate(nudged(sprung))) / ideal).toBeCloseTo(Math.SQRT1_2, 1.3);
  });

  it('stays within the limits of its joint', async () => {
    // Free, this plank would swing by 7°. Its limit is 1.15°.
    const limited = pendulum(
      { shape: { kind: 'box', halfExtents: [1, 10, 1] } },
      { angularLimits: { min: [0, 0, -0.02], max: [0, 0, 0.02] } },
    );
    const evaluator = await simulate(nudged(limited));
    const widest = Math.max(...steps(0, 3).map((time) => snapshotAt(evaluator, time).angle('rod')));
    expect(widest).toBeGreaterThan(1);
    expect(widest).toBeLessThan(2);
  });

  it('is hanging still at frame 0, although its first pose is on its side', async () => {
    const rig = pendulum({ linearDamping: 0.9, angularDamping: 0.9 });
    const tilted = buildClip(rig, { 'root.rotation': [[0, turn('z', 90)]] });
    const evaluator = await simulate(
      evaluatorOf(rig, { '': tilted }, { layers: [{ strips: [{ clamp: true }] }] }),
    );
    for (const time of [0, 0.5, 1]) {
      expect(Math.abs(snapshotAt(evaluator, time).position('tip')[0])).toBeLessThan(0.005);
    }
  });

  it('stays under a root that moves steadily, far from the origin', async () => {
    const rig = pendulum({ angularDamping: 0.999 });
    const glide = buildClip(rig, {
      'root.position': [
        [0, [0, 20, 0]],
        [40, [1000, 20, 0]],
      ],
    });
    const strips = [{ root: 'authored' as const }];
    const evaluator = await simulate(evaluatorOf(rig, { '': glide }, { layers: [{ strips }] }));
    for (const time of [10, 20, 39]) {
      expect(snapshotAt(evaluator, time).position('rod')[0]).toBeCloseTo(25 * UNIT * time, 3);
    }
  });
});

describe('a ball dropped on a block', () => {
  const shapes: RigidBody['shape'][] = [
    { kind: 'sphere', radius: 1 },
    { kind: 'box', halfExtents: [1, 1, 1] },
    { kind: 'capsule', radius: 1, length: 1 },
  ];

  async function restingHeight(
    ballMask: number,
    blockMask: number,
    shape = shapes[0],
  ): Promise<number> {
    const rig = mmdRig(
      [
        ['block', null, [0, 0, 0]],
        ['ball', null, [0, 4, 0]],
      ],
      [
        ball(0, [0, 0, 0], {
          mode: 'follow',
          shape: { kind: 'box', halfExtents: [5, 1, 5] },
          group: 15,
          collidesWith: blockMask,
        }),
        ball(1, [0, 4, 0], {
          shape,
          rotation: turn('z', 90),
          group: 2,
          collidesWith: ballMask,
          angularDamping: 1,
        }),
      ],
    );
    return snapshotAt(await simulate(evaluatorOf(rig, {}, {})), 1).position('ball')[1] / UNIT;
  }

  it.each(shapes)('rests on it as a $kind, if both masks agree', async (shape) => {
    expect(await restingHeight(1 << 15, 1 << 2, shape)).toBeCloseTo(2, 1);
  });

  it('falls through if either mask leaves the other out', async () => {
    expect(await restingHeight(0x7fff, 0xffff)).toBeLessThan(-10);
    expect(await restingHeight(0xffff, 0xfffb)).toBeLessThan(-10);
  });
});

describe('body modes', () => {
  const sliding = { linearLimits: { min: [0, -2, 0], max: [0, 0, 0] } } as const;
  const rodAt = async (mode: RigidBody['mode']): Promise<{ y: number; angle: number }> => {
    const rig = pendulum({ mode }, structuredClone(sliding) as object);
    const shot = snapshotAt(await simulate(nudged(rig)), 0.25);
    return { y: shot.position('rod')[1] / UNIT, angle: shot.angle('rod') };
  };

  it('the second turns the bone and moves it', async () => {
    const { y, angle } = await rodAt('drive');
    expect(y).toBeCloseTo(18, 1);
    expect(angle).toBeGreaterThan(3);
  });

  it("the third turns the bone and keeps the bone's position", async () => {
    const { y, angle } = await rodAt('turn');
    expect(y).toBeCloseTo(20, 9);
    expect(angle).toBeGreaterThan(3);
  });

  it('an append bone sees physics only if it deforms after it', async () => {
    const rig = mmdRig(
      [
        ['root', null, [0, 20, 0]],
        ['rod', 'root', [0, 0, 0]],
        ['early', 'root', [1, 0, 0]],
        ['late', 'root', [2, 0, 0]],
      ],
      [ball(0, [0, 20, 0], { mode: 'follow' }), ball(1, [0, 10, 0])],
      [pivot([0, 1], [0, 20, 0])],
    );
    const append = { source: 1, ratio: 0.5, rotation: true, position: false, local: false };
    rig.mmd?.bones.splice(
      2,
      2,
      ...[false, true].map((afterPhysics) => ({ layer: 0, afterPhysics, append })),
    );
    const shot = snapshotAt(await simulate(nudged(rig)), 0.25);
    expect(shot.angle('rod')).toBeGreaterThan(3);
    expect(shot.angle('early')).toBe(0);
    expect(shot.angle('late')).toBeCloseTo(shot.angle('rod') / 2, 4);
  });
});

describe('trouble', () => {
  it('leaves the animation playing, and says so, when a run blows up', async () => {
    const evaluator = await simulate(nudged(pendulum({ position: [0, Number.NaN, 0] })));
    const shot = snapshotAt(evaluator, 1);
    expect(shot.pose.values.every(Number.isFinite)).toBe(true);
    expect(shot.position('tip')[0]).toBeCloseTo(UNIT, 6);
    expect(evaluator.physicsWarnings.map(({ message }) => message)).toEqual([
      'The hair and cloth physics blew up at 0 s, and is off from there on.',
    ]);
  });

  it('leaves the heap as it was after 200 models have come and gone', async () => {
    const tops = new Set<string>();
    for (let i = 0; i < 200; i++) {
      const evaluator = await simulate(nudged(pendulum()), { durationSeconds: 0.1 });
      evaluator.dispose();
      const bullet = await borrowBullet();
      tops.add(`${bullet.ammo._malloc(1 << 20)} of ${bullet.ammo.HEAP8.length}`);
      bullet.release();
    }
    expect([...tops]).toEqual([expect.stringMatching(`of ${16 * 2 ** 20}`)]);
  });
});
