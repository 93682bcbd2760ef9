import { describe, expect, it } from 'vitest';
import { render } from '../base/text';
import { mirror } from '../bind/modifiers/mirror';
import { PlaybackEvents } from '../player/events';
import { wholeCycles } from '../project/cycles';
import { passesOf } from '../project/passes';
import { spanAlone } from '../project/spans';
import { createPose } from '../rig/pose';
import { createEvaluator, type Evaluator } from '../runtime/evaluator';
import { LiveCharacter } from '../runtime/live';
import { loadCharacter } from '../runtime/load';
import { buildClip, buildRig, turn } from '../testing/build';
import { hasCorpus } from '../testing/corpus';
import { measureSteps } from '../testing/footprints';
import { bindAll, buildWalk, playClips, WALKER } from '../testing/gait';
import { corpusLibrary, type LayersFile, projectOf } from '../testing/library';
import { play as playOn, snapshotAt } from '../testing/play';
import { film } from '../testing/transitions';
import { clipTime } from './timing';

/** Every walk here starts with the left foot landing, so its phase is its time over its period. */
const PERIODS = { walk: 1, quick: 0.5, thrice: 0.7, take: 0.8, onSpot: 0.6, flipped: 0.5 };
const quick = buildWalk({ seconds: 0.5, strideMetres: 1.1 });
const CLIPS = {
  walk: buildWalk(),
  quick,
  thrice: buildWalk({ seconds: 0.7, cycles: 3 }),
  take: buildWalk({ seconds: 0.8, cycles: 2.75 }),
  onSpot: buildWalk({ seconds: 0.6, travelMetres: 0 }),
  flipped: mirror.apply(quick, true, { rig: WALKER }),
  stand: buildWalk({ strideMetres: 0, cycles: 0.05, seconds: 20 }),
  // The left hand swings forwards through the second half, and the right through the first.
  arms: buildClip(WALKER, {
    'leftUpperArm.rotation': [0, 1, 2].map((i) => [0.4 * i, turn('y', i === 1 ? 30 : -30)]),
    'rightUpperArm.rotation': [0, 1, 2].map((i) => [0.4 * i, turn('y', i === 1 ? 30 : -30)]),
  }),
};
const UPPER = { list: ['spine'] };
const endless = (file: string, more = {}) => ({ file, loop: -1, ...more });

function play(layers: LayersFile): Evaluator {
  return playClips(projectOf('walker', layers), CLIPS);
}

function phaseOf({ blender }: Evaluator, layer: number, file: keyof typeof PERIODS, time: number) {
  const strip = blender.layers[layer].schedule.at(time).at(-1);
  return clipTime(strip, time) / PERIODS[file];
}

/** Expects whole strides apart, to within the two keys by which contacts are found. */
function expectInStep(a: number, b: number): void {
  expect(Math.abs(a - b - Math.round(a - b))).toBeLessThan(0.03);
}

const times = (from: number, to: number): number[] =>
  Array.from({ length: Math.floor((to - from) / 0.13) }, (_, i) => from + 0.13 * i);
const hipsZ = (evaluator: Evaluator, time: number): number => film(evaluator, 1)(time).hips.z;

describe('on the legs', () => {
  it.each([0.25, 0.5, 0.75, 1])('mixes the pace and the stride at a weight of %f', (weight) => {
    const mixed = play([
      { strips: [endless('walk')] },
      { sync: true, weight, strips: [endless('quick')] },
    ]);
    const strides = 8 * (1 + weight);
    expect(hipsZ(mixed, 8)).toBeCloseTo(strides * (0.9 + 0.2 * weight), 1);
    for (const time of times(0, 8)) {
      expectInStep(phaseOf(mixed, 0, 'walk', time), time * (1 + weight));
      expectInStep(phaseOf(mixed, 1, 'quick', time), time * (1 + weight));
    }
  });

  it('goes to the other gait and back by weight keys, in any order of seeks', () => {
    const weight = [
      [1, 0],
      [2, 1],
      [3, 1],
      [4.5, 0],
    ];
    const layers = [
      { strips: [endless('walk')] },
      { sync: true, weight, strips: [endless('quick')] },
    ];
    const [forwards, backwards] = [play(layers), play(layers)];
    // The area under the keys is 2.25 s, and each of those seconds has one more stride.
    expectInStep(phaseOf(forwards, 0, 'walk', 0.9), 0.9);
    expectInStep(phaseOf(forwards, 0, 'walk', 6), 6 + 2.25);
    const posesOf = (evaluator, order) =>
      order.map((time) => snapshotAt(evaluator, time).pose.values);
    expect(posesOf(backwards, times(0, 6).reverse()).reverse()).toEqual(
      posesOf(forwards, times(0, 6)),
    );
  });

  it.each([
    ['thrice', {}, 0],
    ['onSpot', {}, 0],
    ['flipped', {}, 0.5],
    ['quick', { start: 0.37, speed: 1.3 }, 0],
    // One pass that outruns its clip: a piece of a cycle, and a take whose ends do not meet.
    ['thrice', { loop: 1, in: 0.2, out: 0.5, speed: 0.05 }, 0],
    ['take', { loop: 1, speed: 0.3 }, 0],
  ] as const)('keeps left with left for %s %j', (file, settings, offset) => {
    const mixed = play([
      { strips: [endless('walk')] },
      { sync: true, weight: 0.5, strips: [endless(file, settings)] },
    ]);
    let before = -Infinity;
    for (const time of times(0.4, 5.9)) {
      expectInStep(phaseOf(mixed, 0, 'walk', time), phaseOf(mixed, 1, file, time) + offset);
      const z = hipsZ(mixed, time);
      expect(z).toBeGreaterThan(before);
      if (before > 0) expect(z - before).toBeLessThan(0.13 * 2);
      before = z;
    }
  });

  it('has its seams where it plays them, for ranges and for loop events', () => {
    const layers = [
      { strips: [endless('walk')] },
      { sync: true, weight: 0.25, strips: [endless('quick')] },
    ];
    const [character] = projectOf('walker', layers).characters;
    const live = new LiveCharacter({ character, rig: WALKER, clipOf: bindAll(CLIPS) });
    const span = spanAlone(character.layers[0].strips[0], 1);
    const passes = passesOf(span, live.evaluator.blender.retimed(String(span.strip.id)));
    // 1.25 strides a second.
    const near = (time: number) => expect.closeTo(time, 2);
    expect(wholeCycles(span, { start: 1, end: 2 }, passes)).toEqual({
      start: near(0.8),
      end: near(1.6),
    });
    const events = new PlaybackEvents(live);
    live.advance(2.5);
    const loops = events.drain().filter(({ strip }) => strip.file === 'walk');
    expect(loops.map(({ time }) => time)).toEqual([0.8, 1.6, 2.4].map(near));
  });

  it('mixes three layers', () => {
    const mixed = play([
      { strips: [endless('walk')] },
      { sync: true, weight: 0.5, strips: [endless('thrice')] },
      { sync: true, weight: 0.5, strips: [endless('quick')] },
    ]);
    const rate = 0.25 / 1 + 0.25 / 0.7 + 0.5 / 0.5;
    for (const [layer, file] of (['walk', 'thrice', 'quick'] as const).entries()) {
      expectInStep(phaseOf(mixed, layer, file, 5), 5 * rate);
    }
  });

  it('does not miss a step where the strip beneath is cut or changed', () => {
    const mixed = play([
      {
        strips: [
          { file: 'walk', loop: 1.3 },
          { file: 'walk', start: 1.3, in: 0.3 },
          endless('walk', { start: 1.8 }),
        ],
      },
      { sync: true, weight: 0.5, strips: [endless('quick')] },
    ]);
    for (const time of times(0, 4)) expectInStep(phaseOf(mixed, 0, 'walk', time), 1.5 * time);
    expect(hipsZ(mixed, 4)).toBeCloseTo(6, 1);
  });

  it('takes no pace from a clip that stands, and says so', () => {
    const mixed = play([
      { strips: [endless('stand')] },
      { sync: true, weight: 0.5, strips: [endless('quick')] },
    ]);
    expectInStep(phaseOf(mixed, 1, 'quick', 3.1), 6.2);
    expect(mixed.warnings.map(({ text }) => render(text))).toEqual([
      'Layer "2": "sync" has no cycle to follow. No layer beneath it takes steps.',
    ]);
  });

  it('says when a cycle in place would hold back one that travels', () => {
    const { warnings } = play([
      { strips: [endless('walk')] },
      { sync: true, weight: 0.5, strips: [endless('onSpot')] },
    ]);
    expect(warnings.map(({ text }) => render(text))).toEqual([expect.stringContaining('"travel"')]);
  });

  it('goes by whole passes on a rig with no feet', () => {
    const rig = buildRig([
      ['body', null, [0, 1, 0]],
      ['tail', 'body', [0, 0, -1]],
    ]);
    const wag = (seconds: number) =>
      buildClip(rig, {
        'tail.rotation': [0, 40, 0].map((angle, i) => [(i * seconds) / 2, turn('y', angle)]),
      });
    const { at } = playOn(rig, { slow: wag(2), fast: wag(0.5) }, [
      { strips: [{ clip: 'slow', loop: -1 }] },
      { sync: true, weight: 0.5, strips: [{ clip: 'fast', loop: -1 }] },
    ]);
    // 1.25 cycles a second, so the tail is furthest out at 0.4 s and every 0.8 s after.
    expect(at(2).angle('tail')).toBeCloseTo(40, 3);
    expect(at(2.4).angle('tail')).toBeCloseTo(0, 3);
  });
});

describe('through a mask', () => {
  const base = { strips: [{ file: 'walk', loop: 2.3 }, endless('thrice', { start: 2 })] };

  it('follows each strip beneath, and leaves the legs as they were', () => {
    const alone = play([base]);
    const masked = play([
      base,
      { sync: true, mask: UPPER, strips: [endless('quick', { start: 0.3 })] },
    ]);
    for (const time of times(0.3, 2)) expectInStep(phaseOf(masked, 1, 'quick', time), time);
    for (const time of times(2.7, 6))
      expectInStep(phaseOf(masked, 1, 'quick', time), (time - 2) / 0.7);
    for (const time of times(0, 6)) {
      const [is, was] = [masked, alone].map((each) => snapshotAt(each, time).position('leftFoot'));
      expect(is).toEqual(was.map((value) => expect.closeTo(value, 9)));
    }
  });

  it('takes no pace from a cue that has been interrupted', () => {
    const cues = [endless('walk', { event: 1 }), endless('quick', { event: 2 })];
    const events = [1, 2].map((event) => ({ time: event, event }));
    const masked = play([
      { strips: [endless('stand')] },
      { sync: true, mask: UPPER, cues, events },
    ]);
    expectInStep(phaseOf(masked, 1, 'quick', 3.2), 2.4);
  });

  it('swings arms that have no legs of their own against the legs beneath', () => {
    const masked = play([{ strips: [endless('walk')] }, { sync: true, strips: [endless('arms')] }]);
    const ahead = (time: number): number =>
      snapshotAt(masked, time).position('leftHand')[2] - hipsZ(masked, time);
    // The left foot is mid-step at 0.3 s, so a quarter of a stride later the left hand is foremost.
    expect(ahead(3.55)).toBeGreaterThan(0.25);
    expect(ahead(4.05)).toBeLessThan(-0.25);
  });
});

it('plays the same live, on the timeline, and from a plan that was sent to a worker', () => {
  const cue = (event: number, file: string) => endless(file, { event, fadeIn: 0.2, fadeOut: 0.2 });
  const events = [
    [0.5, 0, 1],
    [1.21, 1, 1],
    [2.3, 0, 2],
    [3.4, 1, 0],
    [4.1, 0, 1],
    [5, 1, 1],
    [5.6, 0, 2],
    [6.4, 0, 1],
    [7.05, 0, 2],
  ];
  const layersWith = (fired: number[][]): LayersFile =>
    [
      { strips: [endless('walk')], cues: [cue(1, 'thrice'), cue(2, 'walk')] },
      { sync: true, weight: 0.6, cues: [cue(1, 'quick')] },
    ].map((layer, i) => ({
      ...layer,
      events: fired.filter((each) => each[1] === i).map(([time, , event]) => ({ time, event })),
    }));
  const replay = createEvaluator(structuredClone(play(layersWith(events)).compiled));
  const [character] = projectOf('walker', layersWith([])).characters;
  const live = new LiveCharacter({ character, rig: WALKER, clipOf: bindAll(CLIPS) });
  const [is, was] = [createPose(WALKER), createPose(WALKER)];
  const queue = [...events];
  for (const time of times(0, 8)) {
    while (queue[0]?.[0] <= time) {
      const [at, layer, event] = queue.shift();
      live.advance(at);
      live.fire(character.layers[layer].id, event);
    }
    live.advance(time);
    live.evaluator.blender.poseAt(is, time);
    replay.blender.poseAt(was, time);
    expect(Math.max(...is.values.map((value, i) => Math.abs(value - was.values[i])))).toBeLessThan(
      1e-6,
    );
  }
  expectInStep(phaseOf(replay, 0, 'walk', 7.9), phaseOf(replay, 1, 'quick', 7.9));
});

describe.skipIf(!hasCorpus)('between pab_walk and pab_run', { timeout: 60_000 }, () => {
  const load = async (...upper: LayersFile): Promise<Evaluator> => {
    const layers = [{ strips: [endless('motions/fbx/pab_walk.fbx')] }, ...upper];
    const project = projectOf('models/pab-arnaud/arnaud.fbx', layers);
    return (await loadCharacter(corpusLibrary(), project)).evaluator;
  };

  it.each([0.25, 0.5, 0.75])(
    'keeps its stride and its footing at a weight of %f',
    async (weight) => {
      const walked = hipsZ(await load(), 4 / 3) - hipsZ(await load(), 0);
      const mixed = await load({
        sync: true,
        weight,
        strips: [endless('motions/fbx/pab_run.fbx')],
      });
      const { strides, slideMetres, contactSeconds } = measureSteps(mixed, 4);
      expect(strides.length).toBeGreaterThanOrEqual(5);
      expect(Math.min(...strides)).toBeGreaterThan(0.9 * walked);
      expect(slideMetres).toBeLessThan(0.01);
      expect(contactSeconds).toBeGreaterThan(0.1);
    },
  );
});
