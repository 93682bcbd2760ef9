import { describe, expect, it } from 'vitest';
import type { Clip } from '../rig/clip';
import { createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { buildClip, buildRig, turn } from '../testing/build';
import type { LayersFile } from '../testing/library';
import {
  type CharacterFile,
  evaluatorOf,
  largestStep,
  pendulum,
  simulate,
  steps,
} from '../testing/physics';
import { snapshotAt } from '../testing/play';
import type { Evaluator } from './evaluator';
import { createOnwardPhysics } from './physics-onward';

/** The same hanging rod on each engine. `metre` is one metre in the rig's units. */
const ENGINES: { name: string; rig: Rig; metre: number; more: CharacterFile }[] = [
  { name: 'rigid bodies', rig: pendulum({ linearDamping: 0.5 }), metre: 12.5, more: {} },
  {
    name: 'springs',
    rig: buildRig([
      ['root', null, [0, 20, 0]],
      ['rod', 'root', [0, 0, 0]],
      ['tip', 'rod', [0, -0.8, 0]],
    ]),
    metre: 1,
    more: { springs: [{ bone: 'rod', drag: 0.1 }] },
  },
];

describe.each(ENGINES)('with $name', ({ rig, metre, more }) => {
  const path = (...keys: [time: number, metres: number][]): Clip =>
    buildClip(rig, { 'root.position': keys.map(([time, x]) => [time, [x * metre, 20, 0]]) });
  const clips: Record<string, Clip> = {
    sway: path([0, 0], [0.5, 0.3], [1, 0]),
    still: path([0, 0], [1, 0]),
    elsewhere: buildClip(rig, {
      'root.position': [[0, [15 * metre, 20, 0]]],
      'root.rotation': [[0, turn('y', 180)]],
    }),
    nearby: path([0, 0.05], [1, 0.05]),
    teleport: path([0, 0], [1, 0], [1 + 1 / 30, 3], [2, 3]),
    walk: path([0, 0], [2, 2]),
  };
  type Strips = NonNullable<NonNullable<LayersFile>[number]['strips']>;
  const playing = (strips: Strips, settings: CharacterFile = {}): Evaluator => {
    const layers = [{ strips: strips.map((strip) => ({ root: 'authored' as const, ...strip })) }];
    return evaluatorOf(rig, clips, { ...more, layers, ...settings });
  };
  const swaying = playing([{ clip: 'sway', loop: -1 }]);
  const angles = (evaluator: Evaluator, times: number[]): number[] =>
    times.map((time) => snapshotAt(evaluator, time).angle('rod'));
  /** How far the tip is to one side of the root, in metres. */
  const lean = (evaluator: Evaluator, time: number): number => {
    const shot = snapshotAt(evaluator, time);
    return shot.position('tip')[0] - shot.position('root')[0];
  };

  it('gives the same bits whether played, sought backwards or simulated again', async () => {
    const times = [0, 0.3, 1 / 3, 1.2345, 2, 3.5];
    const played = await simulate(swaying, { durationSeconds: 4 });
    const expected = times.map((time) => snapshotAt(played, time).pose.values);
    for (const cacheBytes of [undefined, 0]) {
      const sought = await simulate(swaying, { cacheBytes });
      const found = times.toReversed().map((time) => snapshotAt(sought, time).pose.values);
      expect(found.reverse()).toEqual(expected);
    }
    expect(Math.max(...angles(played, times))).toBeGreaterThan(3);
  });

  it('keys the simulated bone, and reports progress', async () => {
    const shares: number[] = [];
    const { keyed } = await simulate(swaying, {
      durationSeconds: 3,
      onProgress: (share) => shares.push(share),
    });
    expect([swaying.keyed.rotation[1], keyed.rotation[1]]).toEqual([0, 1]);
    expect(shares.length).toBeGreaterThan(2);
    expect(shares).toEqual(shares.toSorted());
  });

  it.each<[string, Strips]>([
    ['a step cut', [{ clip: 'still' }, { clip: 'elsewhere', start: 0.5, blend: 'step' }]],
    ['a small cut', [{ clip: 'still' }, { clip: 'nearby', start: 1, clamp: true }]],
    ['a jump within a clip', [{ clip: 'teleport' }]],
  ])('is not flung by %s', async (_, strips) => {
    expect(Math.max(...angles(await simulate(playing(strips)), steps(0, 1.5)))).toBeLessThan(0.1);
  });

  it('is brought up to the speed that follows a cut, and not snatched', async () => {
    const strips = [{ clip: 'still' }, { clip: 'walk', start: 1, speed: 3, clamp: true }];
    const cut = await simulate(playing(strips));
    // Left behind for two steps at 3 m/s, it would lean by 10 cm.
    expect(Math.abs(lean(cut, 1 + 2 / 60))).toBeLessThan(0.015);
    expect(lean(cut, 1.5)).toBeLessThan(-0.1);
  });

  it('does not feel a looping strip jump back', async () => {
    const looped = await simulate(playing([{ clip: 'walk', loop: 2 }]));
    const onward = await simulate(playing([{ clip: 'walk', loop: 2, root: 'follow' }]));
    for (const time of [2.1, 2.5, 3]) expect(lean(looped, time)).toBeCloseTo(lean(onward, time), 3);
  });

  it('closes a loop, and moves through the join as it does elsewhere', async () => {
    const length = 1.01;
    const evaluator = playing([{ clip: 'sway', speed: 1 / length }]);
    const closed = await simulate(evaluator, { durationSeconds: length, loop: true });
    expect(lean(closed, length)).toBeCloseTo(lean(closed, 0), 7);
    const through = steps(-0.2, 0.2).map((time) => lean(closed, (time + length) % length));
    const within = steps(0, 1).map((time) => lean(closed, time));
    expect(largestStep(through)).toBeLessThan(1.1 * largestStep(within));
    const open = await simulate(evaluator);
    expect(Math.abs(lean(open, length) - lean(open, 0))).toBeGreaterThan(0.01);
  });

  it('leaves a character alone whose physics is off', async () => {
    const off = await simulate(playing([{ clip: 'sway' }], { physics: false }));
    expect(angles(off, [0.3, 0.7])).toEqual([0, 0]);
  });

  it('eases out and in again around a strip whose physics is off', async () => {
    const strips = [0, 1, 2].map((start) => ({ clip: 'sway', start, physics: start !== 1 }));
    const evaluator = await simulate(playing(strips));
    expect(angles(evaluator, [1.2, 1.6, 1.95])).toEqual([0, 0, 0]);
    expect(snapshotAt(evaluator, 1.05).angle('rod')).toBeGreaterThan(1);
    expect(Math.max(...angles(evaluator, steps(2.2, 3)))).toBeGreaterThan(3);
    expect(largestStep(angles(evaluator, steps(0, 3)))).toBeLessThan(5);
  });

  it.each([
    ['rod', false],
    ['tip', true],
  ])('switches physics off within the mask alone, which lists %s', async (top, swings) => {
    const layers = [
      { strips: [{ clip: 'sway', root: 'authored' as const }] },
      { mask: { list: [top] }, strips: [{ clip: 'still', physics: false }] },
    ];
    const evaluator = await simulate(evaluatorOf(rig, clips, { ...more, layers }));
    expect(snapshotAt(evaluator, 0.3).angle('rod') > 3).toBe(swings);
  });

  it("obeys a VMD's switch on one bone", async () => {
    const [times, on] = [Float64Array.of(0, 0.4), Uint8Array.of(1, 0)];
    clips.switched = { ...clips.sway, switches: [{ kind: 'physics', node: 1, times, on }] };
    const evaluator = await simulate(playing([{ clip: 'switched' }]));
    expect(snapshotAt(evaluator, 0.3).angle('rod')).toBeGreaterThan(3);
    expect(angles(evaluator, [0.6, 0.9])).toEqual([0, 0]);
  });

  it('steps onward through a loop and a change of evaluator, at any frame rate', async () => {
    const exact = await simulate(playing([{ clip: 'walk', loop: 3, root: 'follow' }]));
    const onward = await createOnwardPhysics(playing([{ clip: 'walk' }]));
    const pose = createPose(rig);
    for (let frame = 0; frame <= 120; frame++) {
      const evaluator = playing([{ clip: 'walk' }]);
      expect(onward.fits(evaluator)).toBe(true);
      onward.poseAt(pose, evaluator, (frame / 24) % 2, 1 / 24);
      // It shows the moment one step ago.
      const expected = snapshotAt(exact, Math.max(0, frame / 24 - 1 / 60)).pose.rotations[6];
      expect(Math.abs(pose.rotations[6] - expected)).toBeLessThan(0.01);
    }
    expect(onward.fits(playing([], { springs: [{ bone: 'tip' }] }))).toBe(false);
    onward.dispose();
  });
});
