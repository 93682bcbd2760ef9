import { describe, expect, test } from 'vitest';
import { packClip } from '../../bind/pack/pack';
import { compileCharacter } from '../../runtime/evaluator';
import { buildClip, buildRig, humanoidRows } from '../../testing/build';
import { projectOf } from '../../testing/library';
import { snapshotAt } from '../../testing/play';
import { restoreProject } from '../restore';
import { saveProject } from '../save';
import { carryLinks } from './carry-links';
import { findSpan } from './find';
import { fitToBeat } from './fit-beat';
import { splitStrip } from './split';
import { setSpeed, slip, stretchEnd, trimEnd, trimStart } from './trim';
import { addTimePin, moveTimePin, removeTimePin } from './warp';

const rig = buildRig(humanoidRows());
/** The hips' z is the clip's time. */
const ruler = packClip(
  rig,
  buildClip(rig, {
    'hips.position': [
      [0, [0, 1, 0]],
      [4, [0, 1, 4]],
    ],
  }),
  true,
);
const lengths = () => 4;
const warp = [
  [0, 0.5],
  [1, 1],
  [1.5, 2.5],
  [3, 3.25],
];

const projectWith = (strip, more = {}, others = []) => ({
  ...projectOf('model', [{ strips: [{ root: 'authored', start: 2, ...strip }] }, ...others]),
  ...more,
});
const stripsOf = (project, layer = 0) => project.characters[0].layers[layer].strips;
const idOf = (project) => stripsOf(project)[0].id;
const spanOf = (project) => findSpan(project, idOf(project), lengths).span;
function hipsOf(project) {
  const evaluator = compileCharacter(project.characters[0], rig, () => ruler);
  return (time) => snapshotAt(evaluator, time).position('hips');
}
function expectSame(a, b, from, to, moved = (time) => time) {
  const [was, now] = [a, b].map(hipsOf);
  for (let time = from + 0.013; time < to; time += 0.11) {
    for (const [axis, value] of now(moved(time)).entries())
      expect(value).toBeCloseTo(was(time)[axis], 6);
  }
}

describe.each([false, true])('a warped strip, reversed: %s', (reverse) => {
  const before = projectWith({ warp, reverse });
  const id = idOf(before);

  test.each([
    [{}, 3.2],
    [{ loop: 2, root: 'follow' }, 5],
    [{ loop: 3, root: 'follow' }, 6.2],
    [{ place: { position: [1, 0.5, 2], heading: 40 } }, 3],
    [{ place: { position: [1, 0.5, 2], heading: 40 }, matchHeading: true }, 3],
    [{ place: { position: [1, 0.5, 2], heading: 40 }, matchHeading: true, root: 'follow' }, 3],
    [{ place: { position: [1, 0.5, 2], heading: 40 }, root: 'offset' }, 3],
  ])('plays the same once split: %j at %s', (settings, time) => {
    const whole = projectWith({ warp, reverse, ...settings });
    expectSame(
      whole,
      splitStrip(whole, idOf(whole), time, lengths).project,
      2,
      spanOf(whole).playEnd,
    );
  });

  test('keeps its frames on their times when trimmed or extended', () => {
    expectSame(before, trimStart(before, id, 3.2, lengths), 3.2, 5);
    expectSame(before, trimEnd(before, id, 3.3, lengths), 2, 3.3);
    const longer = trimEnd(trimStart(before, id, 1.5, lengths), id, 5.5, lengths);
    expectSame(before, longer, 2, 5);
    expect(spanOf(longer)).toMatchObject({ start: 1.5, playEnd: 5.5 });
  });

  test('slips and stretches with its pins', () => {
    expectSame(before, slip(before, id, 0.4, lengths), 2, 4.6, (time) => time + 0.4);
    expectSame(before, stretchEnd(before, id, 8, lengths), 2, 5, (time) => 2 * time - 2);
  });

  test('trims its song, and changes the speed of it only when stretched', () => {
    const song = { file: 'song.wav', start: 2, in: 0, out: 3, link: 1 };
    const linked = projectWith({ warp, reverse, link: 1 }, { sounds: [song] });
    const media = { files: {}, sounds: {} };
    const songAfter = (edit, value) =>
      carryLinks(linked, edit(linked, id, value, lengths), id, { clipSeconds: lengths, media })
        .sounds[0];
    expect(songAfter(trimStart, 3.2)).toEqual({ ...song, start: 3.2, in: expect.closeTo(1.2, 8) });
    expect(songAfter(trimEnd, 4)).toEqual({
      ...song,
      start: expect.closeTo(2, 8),
      out: expect.closeTo(2, 8),
    });
    expect(songAfter(setSpeed, 5.5 / 3).speed).toBeCloseTo(2, 8);
  });
});

describe('time pins', () => {
  const pinned = (project) => addTimePin(project, spanOf(project), 3, lengths);
  const dragged = (project, seconds, carries = false) =>
    moveTimePin(project, spanOf(project), { index: 0, seconds, carries }, lengths);
  const plain = projectWith({ in: 1, speed: 1.5 });

  test('a pin changes nothing until it is moved, and the last one leaves a plain strip', () => {
    expectSame(plain, pinned(plain), 2, 4);
    const moved = dragged(pinned(plain), 0.25);
    expect(stripsOf(moved)[0].warp).toEqual([
      [0, 1],
      [1.25, 2.5],
      [2, 4],
    ]);
    expect(removeTimePin(moved, spanOf(moved), 0, lengths)).toEqual(plain);
  });

  test('a pin stops short of its neighbour, or carries it along', () => {
    expect(stripsOf(dragged(pinned(plain), 5))[0].warp[1]).toEqual([1.85, 2.5]);
    expect(stripsOf(dragged(pinned(plain), 5, true))[0].warp[2]).toEqual([7, 4]);
  });

  test('a linked face is warped alike, unless it sings to a song', () => {
    const face = [{ strips: [{ start: 2, out: 2, link: 1 }] }];
    const faceAfter = (sounds) =>
      stripsOf(
        dragged(pinned(projectWith({ in: 1, speed: 1.5, link: 1 }, { sounds }, face)), 0.25),
        1,
      )[0];
    expect(faceAfter([]).warp).toEqual([
      [0, 0],
      [1.25, 1],
      [2, 2],
    ]);
    expect(faceAfter([{ file: 'song.wav', start: 2, in: 0, link: 1 }]).warp).toBeUndefined();
  });
});

describe('Fit to the beat', () => {
  const markers = [{ time: 0.1, bpm: 120, beatsPerBar: 4, name: '' }];
  const fitted = (project, played, isCycle = false) =>
    fitToBeat(project, idOf(project), { played, isCycle }, lengths);
  const zAt = (project, times) =>
    times.map((time) => Math.round(1e6 * hipsOf(project)(time)[2]) / 1e6);

  test('gives each step a beat, and passes over an accent between two', () => {
    const { project, pinned } = fitted(projectWith({}, { markers }), [0.55, 1.15, 1.42, 1.7, 2.3]);
    expect(zAt(project, [2, 2.6, 3.1, 3.6, 4.1])).toEqual([0, 0.55, 1.15, 1.7, 2.3]);
    expect(pinned).toBe(4);
  });

  test('keeps every pass of a loop in time, from the very start of the timeline', () => {
    const walk = projectWith({ start: 0, out: 1.2, loop: 10, root: 'follow' }, { markers });
    const { project } = fitted(walk, [0.3, 0.85], true);
    expect(zAt(project, [0.1, 0.6, 10.1, 10.6])).toEqual([0.3, 0.85, 12.3, 12.85]);
    expect(stripsOf(project)[0].start).toBe(0);
  });

  test('a strip that opens the timeline still does, in a project that can be opened again', () => {
    const { project } = fitted(projectWith({ start: 0 }, { markers }), [0.05, 0.6, 1.1]);
    expect(zAt(project, [0, 0.1, 0.6])).toEqual([0, 0.05, 0.6]);
    expect(stripsOf(restoreProject(saveProject(project)))[0].start).toBe(0);
  });

  test('only nudges a dance that has a song', () => {
    const sounds = [{ file: 'song.wav', start: 2, in: 0, link: 1 }];
    const { project, pinned } = fitted(
      projectWith({ link: 1 }, { markers, sounds }),
      [0.65, 1.35, 2.03],
    );
    expect(stripsOf(project)[0]).toMatchObject({
      start: 2,
      warp: [
        [0, 0],
        [0.6, 0.65],
        [2.1, 2.03],
        [4, 4],
      ],
    });
    expect([pinned, project.sounds]).toEqual([2, sounds]);
  });
});
