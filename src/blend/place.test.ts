import { describe, expect, test } from 'vitest';
import { buildClip, buildRig, degreesBetween, humanoidRows, turn } from '../testing/build';
import { play } from '../testing/play';

/** The hips rest 0.5 m in front of the origin, so a turn about the wrong point shows. */
const rig = buildRig(humanoidRows().with(0, ['hips', null, [0, 1, 0.5]]));
const clips = {
  walk: buildClip(rig, {
    'hips.position': [
      [0, [1, 1, 0]],
      [1, [1, 1, 2]],
    ],
  }),
};
const place = { position: [10, 0, 20], heading: 90 };
const played = (strips) =>
  play(rig, clips, [{ strips: strips.map((s) => ({ clip: 'walk', ...s })) }]);
const hipsAt = (strips, times) => {
  const { at } = played(strips);
  return times.map((time) =>
    at(time)
      .position('hips')
      .map((value) => Math.round(value * 1e4) / 1e4 + 0),
  );
};

describe('place', () => {
  test.each(['authored', 'follow', 'offset'])(
    'turns a first %s strip about the origin, then moves it',
    (root) => {
      expect(hipsAt([{ root, place }], [0, 1])).toEqual([
        [10, 1, 19],
        [12, 1, 19],
      ]);
      const { rotation } = played([{ root, place }]).at(0.5);
      expect(degreesBetween(rotation('hips'), turn('y', 90))).toBeLessThan(1e-3);
    },
  );

  test('stands a strip that is in place on its spot', () => {
    expect(hipsAt([{ root: 'inPlace', place }], [0.7])).toEqual([[10, 1, 19]]);
  });

  test('only turns a later strip that follows, and moves an offset one from where it would start', () => {
    const later = { start: 1, place: { position: [10, 3, 20], heading: 90 } };
    expect(hipsAt([{}, later], [1, 2])).toEqual([
      [1, 1, 2],
      [3, 1, 2],
    ]);
    expect(hipsAt([{}, { ...later, root: 'offset' }], [2])).toEqual([[13, 4, 22]]);
  });

  test('adds its turn to a matched heading, which the next strip takes on', () => {
    const strips = [0, 1, 2].map((start) => ({
      start,
      matchHeading: true,
      ...(start < 2 && { place: { heading: 90 } }),
    }));
    expect(hipsAt(strips, [1, 2, 3])).toEqual([
      [2, 1, -1],
      [2, 1, -3],
      [2, 1, -5],
    ]);
  });

  test('keeps its height for a strip that follows, and gives it up to an authored one', () => {
    const strips = [
      { place: { position: [0, 2, 0] } },
      { start: 1 },
      { start: 1.5, root: 'authored' },
    ];
    expect(hipsAt(strips, [0.5, 1.25, 1.75, 2.25]).map(([, y]) => y)).toEqual([3, 3, 2, 1]);
  });

  test('turns a cue, which starts from where the character stands', () => {
    const layers = [
      { strips: [{ clip: 'walk' }] },
      { cues: [{ clip: 'walk', event: 1, place }], events: [{ time: 1, event: 1 }] },
    ];
    const [x, , z] = play(rig, clips, layers).at(2).position('hips');
    expect([x, z].map((value) => Math.round(value * 1e4) / 1e4)).toEqual([3, 2]);
  });
});
