import { describe, expect, it } from 'vitest';
import { render } from '../../base/text';
import { buildClip, turn } from '../../testing/build';
import { buildWalk, playClips, WALKER } from '../../testing/gait';
import { type LayersFile, projectOf } from '../../testing/library';
import { describeFinding, type Finding } from './finding';
import { measureQuality } from './measure';

/** Stands with straight legs, while the hips are at each [time, z]. */
const carried = (...keys: number[][]) =>
  buildClip(WALKER, {
    'hips.position': keys.map(([time, z, y = 1]) => [time, [0, y, z]]),
    'leftUpperLeg.rotation': [[0, turn('x', 0)]],
  });

const CLIPS = {
  here: carried([0, 0], [2, 0]),
  there: carried([0, 1.5], [2, 1.5]),
  aloft: carried([0, 0, 2], [2, 0, 2]),
  farAloft: carried([0, 1.5, 2], [2, 1.5, 2]),
  glide: carried([0, 0], [1, 0], [3, 1.5], [4, 1.5]),
  hover: carried([0, 0, 1.08], [1, 0, 1.08], [3, 1.5, 1.08], [4, 1.5, 1.08]),
  lift: carried([0, 0], [1, 0], [31 / 30, 0, 1.6], [2, 0, 1.6]),
  leap: carried([0, 0], [1 / 30, 1.5], [2, 1.5]),
  leapAndGlide: carried([0, 0], [1 / 30, 1.5], [2, 2.5]),
  smearedLeap: carried([0, 0, 2], [1, 0, 2], [1.1, 1.5, 2], [2, 1.5, 2]),
  walk: buildWalk(),
  skate: buildWalk({ travelMetres: 1.08 }),
  sunk: buildWalk({ sunkMetres: 0.02 }),
  inPlace: buildWalk({ travelMetres: 0 }),
  raise: buildClip(WALKER, { 'leftUpperArm.rotation': [[0, turn('z', 60)]] }),
};

function findings(layers: LayersFile, on = WALKER): Finding[] {
  const evaluator = playClips(projectOf('walker', layers), CLIPS, on);
  return measureQuality(evaluator, evaluator.durationSeconds);
}

describe('measureQuality', () => {
  it('finds nothing in a clean loop, or once feet are planted', () => {
    expect(findings([{ strips: [{ file: 'walk', loop: 3 }] }])).toEqual([]);
    expect(findings([{ strips: [{ file: 'skate', loop: 3, plantFeet: true }] }])).toEqual([]);
  });

  it('measures a slide of 0.6 × 0.18 m', () => {
    const left = findings([{ strips: [{ file: 'skate' }] }]).filter(({ side }) => side === 'left');
    expect(left).toMatchObject([{ kind: 'slide', start: 0, fix: { kind: 'plant' } }]);
    expect(left[0].metres).toBeCloseTo(0.108, 2);
  });

  it('offers a join for every slide in a window, even before the new strip leads', () => {
    const strips = [
      { file: 'walk', loop: 2 },
      { file: 'walk', start: 1.3 },
    ];
    const fixes = findings([{ strips }]).map(({ fix }) => fix?.kind);
    expect(new Set(fixes)).toEqual(new Set(['join']));
  });

  it('measures how far a foot sinks', () => {
    const [first] = findings([{ strips: [{ file: 'sunk' }] }]);
    expect(first).toMatchObject({ kind: 'penetration', metres: expect.closeTo(0.02, 3) });
  });

  it('offers travel to a cycle in place, unless it is meant to stay', () => {
    const strip = { file: 'inPlace', loop: 3 };
    expect(findings([{ strips: [strip] }])).toMatchObject([
      { start: 0, end: 3, fix: { kind: 'travel' } },
    ]);
    expect(findings([{ strips: [{ ...strip, root: 'inPlace' }] }])).toEqual([]);
  });

  it('finds an arm that snaps 60° on its 0.55 m, at both ends of its strip', () => {
    const found = findings([
      { strips: [{ file: 'walk', loop: 3 }] },
      { strips: [{ file: 'raise', start: 1 }] },
    ]);
    const pop = { kind: 'pop', bone: 'leftHand', metres: expect.closeTo(0.55, 3) };
    expect(found).toMatchObject([
      { ...pop, fix: { kind: 'fadeIn' } },
      { ...pop, fix: { kind: 'fadeOut' } },
    ]);
  });

  it.each([
    ['glides on both feet', [{ file: 'glide' }], { kind: 'slide', start: 1, end: 3 }],
    ['glides 8 cm above the floor', [{ file: 'hover' }], { kind: 'slide', start: 1, end: 3 }],
    ['leaps in its first frame', [{ file: 'leap' }], { kind: 'pop', start: 0, fix: undefined }],
    ['leaps over three frames', [{ file: 'smearedLeap' }], { kind: 'slide', start: 1, end: 1.1 }],
    [
      'is cut to another place',
      [{ file: 'here' }, { file: 'there', start: 2, root: 'authored' }],
      { kind: 'pop', time: 2, fix: { kind: 'follow' } },
    ],
    [
      'is blended to another place, even in the air',
      [{ file: 'aloft' }, { file: 'farAloft', start: 1, root: 'authored' }],
      { kind: 'slide', start: 1, end: 2, fix: { kind: 'follow' } },
    ],
  ])('reports once a body that %s', (_, strips, finding) => {
    expect(findings([{ strips }]).filter(({ side }) => !side)).toMatchObject([
      { ...finding, wholeBody: true, metres: expect.closeTo(1.5, 3) },
    ]);
  });

  it('reports a body that is lifted in one frame, and no bone of it', () => {
    expect(findings([{ strips: [{ file: 'lift' }] }])).toMatchObject([
      { kind: 'pop', wholeBody: true, metres: expect.closeTo(0.6, 3) },
    ]);
  });

  it('tells a jump from the slide that follows it', () => {
    expect(findings([{ strips: [{ file: 'leapAndGlide' }] }])).toMatchObject([
      { kind: 'pop', wholeBody: true, metres: expect.closeTo(1.5, 1) },
      { kind: 'slide', wholeBody: true, metres: expect.closeTo(1, 3) },
    ]);
  });

  it('calls a bone with no name by its role', () => {
    const unnamed = { ...WALKER, nodes: WALKER.nodes.map((node) => ({ ...node, name: '' })) };
    const layers = [{ strips: [{ file: 'here' }] }, { strips: [{ file: 'raise', start: 1 }] }];
    expect(render(describeFinding(findings(layers, unnamed)[0]))).toBe(
      '"leftHand" jumps 55.0 cm in one frame.',
    );
  });

  it.each([
    ['loop', [{ file: 'walk', out: 0.7, loop: 2 }]],
    ['join', [{ file: 'walk' }, { file: 'walk', start: 1, in: 0.4 }]],
  ])('offers to %s where that is the cause of a pop', (kind, strips) => {
    const pops = findings([{ strips }]).filter((finding) => finding.kind === 'pop');
    expect(pops).toMatchObject([{ fix: { kind } }]);
  });
});
