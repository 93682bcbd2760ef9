import { AnimationClip, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { restoreProject } from '../../project/restore';
import { rangeSchema } from '../../project/schema';
import type { Clip } from '../../rig/clip';
import { smoothstep } from '../../rig/math';
import { type BoneRow, buildClip, buildRig, humanoidRows, turn } from '../../testing/build';
import { buildWalk, WALKER } from '../../testing/gait';
import { play } from '../../testing/play';
import { playAsEngine } from '../../testing/root-motion';
import { loadInThree, playInThree, validationErrors } from '../../testing/three-gltf';
import { type ExportInput, runExport } from '../export';
import { gltfWriter } from '../gltf';
import type { BakeOptions } from '../options';
import { readBack } from '../read-back';
import { createSegment } from '../segment';

const ROOTED: BoneRow[] = [
  ['floor', null, [0, 0, 0]],
  ['hips', 'floor', [0, 1, -0.04]],
  ...humanoidRows().slice(1),
];

/** Where the hips are, and their turns in degrees: about Y, after X, after Z. */
type Move = (share: number) => Partial<
  Record<'x' | 'y' | 'z' | 'yaw' | 'pitch' | 'roll', number>
> & {
  spine?: number;
  legs?: number;
};

const wave = (share: number, cycles = 1): number => Math.sin(2 * Math.PI * cycles * share + 1);
const eased = (share: number): number => smoothstep(Math.min(1, Math.max(0, 2 * share - 0.5)));

const MOVES = {
  walk: (s) => ({ x: 0.03 * wave(s, 2), z: 3 * s, yaw: 9 * wave(s, 2) }),
  turn: (s) => ({ x: 0.5 * eased(s), z: 0.3 * eased(s), yaw: 185 * eased(s) + 6 * wave(s, 2) }),
  /** A quarter of a circle of radius 2 m. */
  arc: (s) => ({
    x: 2 - 2 * Math.cos((s * Math.PI) / 2),
    z: 2 * Math.sin((s * Math.PI) / 2),
    yaw: 90 * s + 9 * wave(s, 2),
  }),
  /** Its hips lead the way by 55°, and its spine turns back to the front. */
  strafe: (s) => ({ x: 3 * s, yaw: 55 + 5 * wave(s, 2), spine: -55 }),
  roll: (s) => ({ z: 3 * s, pitch: 360 * eased(s), roll: 20 * Math.sin(Math.PI * eased(s)) }),
  pirouette: (s) => ({ yaw: 720 * eased(s) }),
  blow: (s) => ({ yaw: -25 + 95 * Math.sin(Math.PI * eased(s)), spine: 25 }),
  /** It sinks 30 cm on its heels, and then rises 60 cm. */
  jump(s) {
    const crouch = Math.max(0, 1 - Math.abs(10 * s - 1));
    return { y: 1 - 0.3 * crouch + Math.max(0, 0.6 - 12 * (s - 0.5) ** 2), legs: 60 * crouch };
  },
  stairs: (s) => ({ z: s, y: 1 + 0.7 * s + 0.03 * wave(s, 4) - 0.03 * wave(0) }),
} satisfies Record<string, Move>;

/** Two seconds of a move, with an arm that swings and ends as it began. */
function clipOf(rig: ExportInput['model']['rig'], move: Move): Clip {
  const keys = Array.from({ length: 61 }, (_, i) => ({ share: i / 60, ...move(i / 60) }));
  const track = (value: (key: (typeof keys)[number]) => number[]): [number, number[]][] =>
    keys.map((key) => [2 * key.share, value(key)]);
  const about = (axis: 'x' | 'y' | 'z', degrees = 0) => new Quaternion(...turn(axis, degrees));
  return buildClip(rig, {
    'hips.position': track(({ x = 0, y = 1, z = 0 }) => [x, y, z]),
    'hips.rotation': track(({ yaw, pitch, roll }) =>
      about('y', yaw).multiply(about('x', pitch)).multiply(about('z', roll)).toArray(),
    ),
    'spine.rotation': track(({ spine = 0 }) => turn('y', spine)),
    'leftUpperLeg.rotation': track(({ legs = 0 }) => turn('x', -legs)),
    'rightUpperLeg.rotation': track(({ legs = 0 }) => turn('x', -legs)),
    'leftUpperArm.rotation': track(({ share }) => turn('y', 30 * wave(share, 2))),
  });
}

function playing(moves: Move[], rows = humanoidRows()): ExportInput {
  const rig = buildRig(rows);
  const clips = Object.fromEntries(moves.map((move, i) => [i, clipOf(rig, move)]));
  const strips = moves.map((_, i) => ({ clip: `${i}`, start: 2 * i, matchHeading: i > 0 }));
  const { evaluator } = play(rig, clips, [{ strips }]);
  return { model: { format: 'bvh', rig }, evaluator, durationSeconds: 2 * moves.length, fps: 30 };
}

const range = (settings: object) =>
  rangeSchema.parse({ name: 'Part', end: 2, root: 'node', ...settings });

async function exported(input: ExportInput, options: Partial<BakeOptions>) {
  const result = await runExport(input, { format: 'glb', name: 'Take', ...options });
  expect([result.warnings, await validationErrors(result.files[0].bytes)]).toEqual([[], []]);
  return loadInThree(result.files[0].bytes);
}

async function inEngine(move: Move, settings = {}) {
  return playAsEngine(await exported(playing([move]), { ranges: [range(settings)] }), 'Root');
}

const TIMES = Array.from({ length: 61 }, (_, frame) => frame / 30);
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 3));
const wrapped = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

describe('a turn on the root', () => {
  it.each([
    ['a new joint', humanoidRows(), 'Root'],
    ["the skeleton's own root bone", ROOTED, 'floor'],
  ])('adds up over four plays with no pop, on %s', async (_, rows, root) => {
    const file = await exported(playing([MOVES.turn], rows), { ranges: [range({})] });
    const engine = playAsEngine(file, root);
    expect(engine.capsule(2, 3).degrees).toBeCloseTo(wrapped(4 * 185), 1);
    for (const bone of ['hips', 'leftHand', 'rightToes'])
      expect(engine.bone(bone, 2, 2).distanceTo(engine.bone(bone, 0, 3))).toBeLessThan(1e-4);
  });

  it.each([0, 4])(
    'keeps to an arc at an even rate, while the hips swing about %d°',
    async (off) => {
      const move: Move = (s) => ({ ...MOVES.arc(s), yaw: MOVES.arc(s).yaw + off });
      const engine = await inEngine(move, { loop: true });
      for (const time of TIMES) {
        const { position, degrees } = engine.capsule(time);
        expect(degrees).toBeCloseTo(45 * time, 1);
        expect(Math.abs(Math.hypot(position[0] - 2, position[2]) - 2)).toBeLessThan(0.002);
      }
      expect(engine.capsule(2, 3).position).toEqual([0, 0, 0].map((m) => expect.closeTo(m, 2)));
    },
  );

  it('keeps a root bone on the arc, though the hips rest behind it', async () => {
    const file = await exported(playing([MOVES.arc], ROOTED), { ranges: [range({ loop: true })] });
    const engine = playAsEngine(file, 'floor');
    for (const laps of [0, 1, 2, 3]) {
      const [x, , z] = engine.capsule(1, laps).position;
      expect(Math.hypot(x - 2, z)).toBeCloseTo(2, 2);
    }
  });

  it('is kept by a loop, which closes the rest of the pose around it', async () => {
    const unclosed: Move = (s) => ({ ...MOVES.arc(s), y: 1 - 0.05 * s, spine: 20 * s });
    const engine = await inEngine(unclosed, { loop: true });
    expect(engine.capsule(2).degrees).toBeCloseTo(90, 1);
    const hand = (time: number, laps: number) => engine.bone('leftHand', time, laps);
    expect(hand(2, 0).distanceTo(hand(0, 1))).toBeLessThan(1e-4);
    const [arriving, leaving] = [hand(2, 0).sub(hand(59 / 30, 0)), hand(1 / 30, 1).sub(hand(0, 1))];
    expect(arriving.distanceTo(leaving)).toBeLessThan(0.01);
  });

  it('follows a pirouette round twice', async () => {
    const engine = await inEngine(MOVES.pirouette);
    const degrees = TIMES.map((time) => engine.capsule(time).degrees);
    const total = degrees.slice(1).reduce((sum, next, i) => sum + wrapped(next - degrees[i]), 0);
    expect(total).toBeCloseTo(720, 1);
  });

  it('stays in the hips on request', async () => {
    const engine = await inEngine(MOVES.turn, { turning: 'hips' });
    expect(engine.capsule(2).degrees).toBe(0);
    expect(engine.bone('leftUpperLeg', 2).x).toBeLessThan(engine.bone('rightUpperLeg', 2).x);
  });

  it.each([
    ['stays', {}, -1],
    ['goes on request', { turning: 'root' }, 1],
  ])('%s when root motion is removed', async (_, settings, leftSide) => {
    const ranges = [range({ root: 'removed', ...settings })];
    const { scene, animations } = await exported(playing([MOVES.turn]), { ranges });
    playInThree(scene, animations[0])(2);
    const at = (name: string) => scene.getObjectByName(name).getWorldPosition(new Vector3());
    expect(at('hips').toArray()).toEqual(near(0, 1, 0));
    expect(at('leftUpperLeg').x).toBeCloseTo(0.1 * leftSide, 2);
  });

  it("goes on the mixer's root in JSON, and is read back", async () => {
    const options = { format: 'json', name: 'Take', root: 'node', toleranceMm: 1 } as const;
    const { files, worstBone } = await runExport(playing([MOVES.arc]), options);
    const { scene } = await exported(playing([MOVES.arc]), {});
    playInThree(
      scene,
      AnimationClip.parse(JSON.parse(new TextDecoder().decode(files[0].bytes))),
    )(2);
    expect(scene.position.toArray()).toEqual(near(2, 0, 2));
    expect(scene.quaternion.toArray()).toEqual(near(...turn('y', 90)));
    expect(worstBone.error).toBeLessThan(1);
  });

  it('is judged by reading back, even where the body makes up for it', async () => {
    const { model, evaluator } = playing([MOVES.turn], ROOTED);
    const [right, wrong] = ['root', 'hips'].map((turning) =>
      createSegment(
        { evaluator, timing: { fps: 30 } },
        { ...range({ turning }), recentre: true, endsEarly: false },
      ),
    );
    const request = { name: 'Take', model, toleranceMetres: 0, options: {}, onProgress() {} };
    const written = await gltfWriter('glb')({ ...request, segments: [wrong] });
    expect(await readBack(written, { ...request, segments: [right] })).toMatchObject({
      bones: [{ name: 'floor' }],
      warnings: [{ code: 'read-back-differs' }],
    });
  });
});

describe('the root does not turn', () => {
  const lie: Move = (s) => ({ y: 1 - 0.8 * eased(s), pitch: -90 * eased(s) });
  it.each([
    ['in a straight walk', MOVES.walk, {}, [0, 0, 3]],
    ['in part of a stride', MOVES.walk, { start: 0.2, end: 1.7 }, [0, 0, 2.25]],
    ['in a strafe', MOVES.strafe, {}, [3, 0, 0]],
    ['in a shoulder roll', MOVES.roll, {}, [0, 0, 3]],
    ['in a blow from a slanted guard', MOVES.blow, {}, [0, 0, 0]],
    ['lying down', lie, {}, [0, 0, 0]],
  ])('%s', async (_, move, settings, travel) => {
    const engine = await inEngine(move, settings);
    for (const time of TIMES) expect(engine.capsule(time).degrees).toBeCloseTo(0, 4);
    const { position } = engine.capsule(engine.seconds);
    expect(new Vector3(...position).distanceTo(new Vector3(...travel))).toBeLessThan(0.07);
  });
});

describe('height on the root', () => {
  it('follows a jump, and not the crouch before it', async () => {
    const engine = await inEngine(MOVES.jump, { height: 'root' });
    const heights = [0.2, 1, 2].map((time) => engine.capsule(time).position[1]);
    expect(heights).toEqual(near(0, 0.6, 0));
  });

  it('climbs stairs evenly, and adds up in a loop', async () => {
    const engine = await inEngine(MOVES.stairs, { height: 'root', loop: true });
    expect(engine.capsule(0.5, 2).position).toEqual(near(0, 2.25 * 0.7, 2.25));
    expect(engine.bone('head', 2).distanceTo(engine.bone('head', 0, 1))).toBeLessThan(1e-4);
  });
});

describe('ranges', () => {
  it.each(['hips', 'node', 'removed'])('after a turn are as they are alone: %s', async (root) => {
    const [after, alone] = await Promise.all([
      exported(playing([MOVES.turn, MOVES.walk], ROOTED), {
        ranges: [range({ start: 2, end: 4, root })],
      }),
      exported(playing([MOVES.walk], ROOTED), { ranges: [range({ root })] }),
    ]);
    const [found, expected] = [after, alone].map(({ scene, animations }) => {
      playInThree(scene, animations[0])(1.3);
      return ['floor', 'hips', 'leftHand'].flatMap(
        (n) => scene.getObjectByName(n).matrixWorld.elements,
      );
    });
    expect(found).toEqual(near(...expected));
  });

  it('in one file key the same channels', async () => {
    const ranges = [range({ name: 'Turn' }), range({ start: 2, end: 4, root: 'removed' })];
    const { animations } = await exported(playing([MOVES.turn, MOVES.walk]), { ranges });
    const [turning, inPlace] = animations.map(({ tracks }) => tracks.map((t) => t.name).sort());
    expect(inPlace).toEqual(turning);
    expect(inPlace).toEqual(expect.arrayContaining(['Root.position', 'Root.quaternion']));
  });

  it('of format 1 keep their heading, and turn in the hips', async () => {
    const { ranges } = restoreProject({
      kasane: 1,
      characters: [{ model: 'model' }],
      ranges: [{ name: 'On', start: 1, end: 2, root: 'node' }],
    });
    const engine = playAsEngine(await exported(playing([MOVES.arc]), { ranges }), 'Root');
    expect(engine.capsule(1)).toEqual({
      position: near(Math.SQRT2, 0, 2 - Math.SQRT2),
      degrees: 0,
    });
  });
});

describe('events', () => {
  it('are the markers and footsteps in a range, beside its speed and turn rate', async () => {
    const { evaluator } = play(WALKER, { walk: buildWalk() }, [
      { strips: [{ clip: 'walk', loop: 3 }] },
    ]);
    const markers = [0.5, 1.25, 2].map((time) => ({ time, name: `at ${time}`, beatsPerBar: 4 }));
    const model = { format: 'bvh', rig: WALKER } as const;
    const ranges = [range({ start: 1, end: 2, loop: true, root: 'removed' })];
    const { parser } = await exported(
      { model, evaluator, durationSeconds: 3, fps: 30, markers },
      { ranges },
    );
    const { events, ...rest } = parser.json.animations[0].extras;
    expect(rest).toMatchObject({ loop: true, speed: expect.closeTo(0.9, 3), turnRate: 0 });
    const timeOf = Object.fromEntries(events.map(({ name, time }) => [name, time]));
    expect(events).toHaveLength(5);
    expect(timeOf).toEqual({
      'at 1.25': 0.25,
      leftFootDown: expect.toSatisfy((time) => Math.min(time, 1 - time) < 0.05),
      leftFootUp: expect.closeTo(0.6, 1),
      rightFootDown: expect.closeTo(0.5, 1),
      rightFootUp: expect.closeTo(0.1, 1),
    });
  });

  it.each([
    ['in place', 0, {}, 0.9],
    ['in place at twice the speed', 0, { speed: 2 }, 1.8],
    ['that is held in place', 0.9, { root: 'inPlace' }, 0.9],
  ])(
    'give a cycle %s the speed of its feet, within a hundredth',
    async (_, travelMetres, strip, speed) => {
      const { evaluator } = play(WALKER, { walk: buildWalk({ travelMetres }) }, [
        { strips: [{ clip: 'walk', loop: 4, ...strip }] },
      ]);
      const model = { format: 'bvh', rig: WALKER } as const;
      const ranges = [range({ loop: true })];
      const { parser } = await exported(
        { model, evaluator, durationSeconds: 2, fps: 30 },
        { ranges },
      );
      expect(Math.abs(parser.json.animations[0].extras.speed / speed - 1)).toBeLessThan(0.01);
    },
  );

  it('give an arc its speed along the path, and a left turn a positive rate', async () => {
    const { parser } = await exported(playing([MOVES.arc]), { ranges: [range({ loop: true })] });
    const { speed, turnRate } = parser.json.animations[0].extras;
    expect([speed, turnRate]).toEqual([expect.closeTo(Math.PI / 2, 2), expect.closeTo(45, 1)]);
  });
});
