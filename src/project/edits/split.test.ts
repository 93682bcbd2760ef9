import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { render } from '../../base/text';
import { packClip } from '../../bind/pack/pack';
import { compileCharacter, type Evaluator } from '../../runtime/evaluator';
import { buildClip, buildRig, degreesBetween, humanoidRows, turn } from '../../testing/build';
import { type LayersFile, projectOf } from '../../testing/library';
import { snapshotAt } from '../../testing/play';
import { BLENDS, type Project, ROOT_MODES, type Strip } from '../schema';
import { spanAlone } from '../spans';
import { splitStrip } from './split';

const CLIP_SECONDS = 2;
const clipSeconds = (): number => CLIP_SECONDS;

type StripFile = NonNullable<NonNullable<LayersFile>[number]['strips']>[number];

function cut(strips: StripFile[], time: number, mode?: 'additive'): Strip[] | string {
  const project = projectOf('model', [{ mode, strips }]);
  const { id } = project.characters[0].layers[0].strips[0];
  const result = splitStrip(project, id, time, clipSeconds);
  return 'refusal' in result
    ? render(result.refusal)
    : result.project.characters[0].layers[0].strips.map((strip) => ({ in: 0, ...strip }));
}

describe('splitting a two-second clip', () => {
  it('divides the clip, and leaves each fade at its own end and the hold on both', () => {
    const strip = { start: 1, speed: 2, fadeIn: 0.1, fadeOut: 0.2, clamp: true };
    expect(cut([strip], 1.25)).toMatchObject([
      { start: 1, in: 0, out: 0.5, speed: 2, fadeIn: 0.1, fadeOut: 0, clamp: true },
      { start: 1.25, in: 0.5, speed: 2, fadeIn: 0, fadeOut: 0.2, clamp: true },
    ]);
  });

  it('gives the end of a reversed clip to the first piece', () => {
    expect(cut([{ reverse: true }], 0.5)).toMatchObject([
      { start: 0, in: 1.5 },
      { start: 0.5, in: 0, out: 1.5 },
    ]);
  });

  it('cuts a loop in two between passes, and in three within one', () => {
    expect(cut([{ loop: 3 }], 4)).toMatchObject([{ loop: 2 }, { start: 4, loop: 1 }]);
    expect(cut([{ loop: -1 }], 2.5)).toMatchObject([
      { start: 0, in: 0, loop: 1.25 },
      { start: 2.5, in: 0.5, loop: 1 },
      { start: 4, in: 0, loop: -1 },
    ]);
  });

  it('cuts a closed loop between passes', () => {
    expect(cut([{ loop: 2.5, seam: 0.3 }], 4)).toMatchObject([
      { loop: 2, seam: 0.3 },
      { start: 4, loop: 0.5, seam: 0.3 },
    ]);
  });

  it('refuses, with a reason, a cut that would change the motion', () => {
    expect(cut([{}], 2)).toMatch(/inside the strip/);
    expect(cut([{ fadeIn: 1 }], 0.5)).toMatch(/inside a fade/);
    expect(cut([{}, { start: 1 }], 1.5)).toMatch(/blend window/);
    expect(cut([{}], 1, 'additive')).toMatch(/additive/);
    expect(cut([{ loop: 2, seam: 0.3 }], 1)).toMatch(/closed/);
    expect(cut([{}, { speed: 2 }], 1)).toMatch(/overlaps/);
    expect(cut([{ loop: 2 }, { start: 3.5, pace: 1.2 }], 2)).toMatch(/in step/);
  });

  it('warns that a strip in place may sway differently', () => {
    const project = projectOf('model', [{ strips: [{ root: 'inPlace' }] }]);
    expect(splitStrip(project, 2, 1, clipSeconds)).toMatchObject({ ids: [2, 3], caveat: {} });
  });
});

describe('splitting any strip', () => {
  const rig = buildRig(humanoidRows(), ['smile']);
  /** It travels, bobs and turns unevenly, and does not end as it began. */
  const clip = buildClip(rig, {
    'hips.position': [
      [0, [0.1, 1, 0]],
      [0.5, [0.2, 0.9, 0.7]],
      [1.2, [0.1, 1.05, 1.1]],
      [CLIP_SECONDS, [0.5, 0.95, 2]],
    ],
    'hips.rotation': [
      [0, turn('y', 10)],
      [0.8, turn('y', -15)],
      [CLIP_SECONDS, turn('y', 40)],
    ],
    'spine.rotation': [
      [0, turn('x', 5)],
      [0.6, turn('x', 50)],
      [CLIP_SECONDS, turn('z', -20)],
    ],
    'smile.morph': [
      [0, 0],
      [CLIP_SECONDS, 1],
    ],
  });
  const bound = [false, true].map((matchHeading) => packClip(rig, clip, matchHeading));
  const evaluatorOf = ({ characters }: Project): Evaluator =>
    compileCharacter(characters[0], rig, ({ matchHeading }) => bound[Number(matchHeading)]);

  const tenths = (min: number, max: number): fc.Arbitrary<number> =>
    fc.integer({ min: min * 10, max: max * 10 }).map((n) => n / 10);
  const strip = fc.record(
    {
      start: tenths(0, 6),
      in: tenths(0, 0.6),
      out: tenths(1.2, 2),
      speed: fc.constantFrom(0.5, 2),
      reverse: fc.boolean(),
      loop: fc.constantFrom(0.5, 2, 2.5, 3, -1),
      clamp: fc.boolean(),
      fadeIn: tenths(0, 0.5),
      fadeOut: tenths(0, 0.5),
      blend: fc.constantFrom(...BLENDS),
      root: fc.constantFrom(...ROOT_MODES),
      matchHeading: fc.boolean(),
      seam: fc.constantFrom(0, 0, 0.3),
      pace: fc.constantFrom(0.7, 1.4),
    },
    { requiredKeys: ['start'] },
  );
  const layer = fc.record({
    mode: fc.constantFrom('override' as const, 'override' as const, 'additive' as const),
    weight: fc.constantFrom(1, 1, 0.6),
    strips: fc.array(strip, { minLength: 1, maxLength: 3 }),
  });

  const where = fc.oneof(tenths(0.1, 1), tenths(1, 3), fc.constantFrom(1, 2));

  it('changes no pose', { timeout: 120_000 }, () => {
    fc.assert(
      fc.property(layer, fc.nat(), where, (given, pick, passes) => {
        const project = projectOf('model', [given]);
        const { strips } = project.characters[0].layers[0];
        const { strip, start, cycleSeconds } = spanAlone(
          strips[pick % strips.length],
          CLIP_SECONDS,
        );
        const result = splitStrip(project, strip.id, start + passes * cycleSeconds, clipSeconds);
        fc.pre('project' in result && !result.caveat);
        const [before, after] = [evaluatorOf(project), evaluatorOf(result.project)];
        for (let time = 0; time < 12; time += 0.1) {
          const [a, b] = [snapshotAt(before, time), snapshotAt(after, time)];
          const apart = a.position('head').map((x, axis) => x - b.position('head')[axis]);
          expect(Math.hypot(...apart), `head at ${time}`).toBeLessThan(1e-4);
          expect(degreesBetween(a.rotation('head'), b.rotation('head'))).toBeLessThan(0.01);
          expect(b.morph('smile')).toBeCloseTo(a.morph('smile'), 4);
        }
      }),
      { numRuns: 200 },
    );
  });
});
