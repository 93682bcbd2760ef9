import { describe, expect, it } from 'vitest';
import { render } from '../../base/text';
import { clipTime } from '../../blend/timing';
import { applyJoin } from '../../project/edits/apply-join';
import { makeLoop } from '../../project/edits/make-loop';
import { findJoinOptions, type JoinOptions } from '../../project/edits/smart-join';
import type { Project } from '../../project/schema';
import { buildClip, buildRig, turn } from '../../testing/build';
import { bindAll, buildWalk, playClips, WALKER } from '../../testing/gait';
import { projectOf } from '../../testing/library';
import { NO_LINKS } from '../../testing/transitions';

const CLIPS = {
  walk: buildWalk(),
  quick: buildWalk({ seconds: 0.5 }),
  take: buildWalk({ cycles: 3.4 }),
  handstand: buildClip(WALKER, {
    'hips.rotation': [[0, turn('x', 170)]],
    'leftUpperLeg.rotation': [[0, turn('x', 10)]],
  }),
  wave: buildClip(WALKER, { 'leftUpperArm.rotation': [[0, turn('z', 60)]] }),
  fall: buildClip(WALKER, {
    'hips.rotation': [
      [0, turn('x', 0)],
      [2, turn('x', 90)],
    ],
  }),
};

function optionsFor(project: Project): JoinOptions {
  const [, { id }] = project.characters[0].layers[0].strips;
  return findJoinOptions(project, id, WALKER, bindAll(CLIPS));
}

function joined(strips: object[]): Project {
  const project = projectOf('walker', [{ strips }]);
  const found = optionsFor(project);
  if ('refusal' in found) throw new Error(render(found.refusal));
  expect(found.options.length).toBeGreaterThanOrEqual(3);
  return applyJoin(project, found.options[0], NO_LINKS);
}

/** The furthest that two strips are out of step in their window, in cycles. */
function outOfStep(project: Project, cycleSeconds: [number, number]): number {
  const strips = playClips(project, CLIPS).compiled.layers[0].strips.slice(0, 2);
  const { start, windowEnd } = strips[1];
  expect(windowEnd - start).toBeGreaterThan(0.1);
  const errors = Array.from({ length: 11 }, (_, i) => {
    const time = start + ((windowEnd - start) * i) / 10;
    const [a, b] = strips.map((strip, s) => clipTime(strip, time) / cycleSeconds[s]);
    return Math.abs(a - b - Math.round(a - b));
  });
  return Math.max(...errors);
}

describe('Smart join', () => {
  it('trims two takes into step', () => {
    const project = joined([{ file: 'take' }, { file: 'take', start: 3.4, in: 0.9 }]);
    expect(outOfStep(project, [1, 1])).toBeLessThan(0.02);
    expect(project.characters[0].layers[0].strips[1].pace).toBe(1);
  });

  it.each([
    ['walk', 'quick', 3, [1, 0.5], 2],
    ['walk', 'quick', -1, [1, 0.5], 2],
    ['quick', 'walk', 6, [0.5, 1], 0.5],
  ] as const)('keeps %s and %s in step, with loop %d', (from, to, loop, seconds, pace) => {
    const project = joined([
      { file: from, loop },
      { file: to, start: 2.7, loop: 4 },
    ]);
    const second = project.characters[0].layers[0].strips[1];
    expect({ in: 0, ...second }).toMatchObject({ pace, in: 0, loop: 4 });
    expect(outOfStep(project, [...seconds])).toBeLessThan(0.04);
  });

  it('carries the later strips along', () => {
    const strips = [{ file: 'take' }, { file: 'take', start: 3.4 }, { file: 'walk', start: 6.5 }];
    const [, b, c] = playClips(joined(strips), CLIPS).compiled.layers[0].strips;
    expect(b.end - c.start).toBeCloseTo(0.3, 6);
  });

  it.each([
    ['handstand', /nothing alike/],
    ['wave', /does not move the legs/],
  ])('says why it cannot join a walk to a %s', (file, why) => {
    const found = optionsFor(
      projectOf('walker', [{ strips: [{ file: 'take' }, { file, start: 3 }] }]),
    );
    expect('refusal' in found && render(found.refusal)).toMatch(why);
  });

  it('says why it cannot help a rig with no feet', () => {
    const rig = buildRig([['base', null, [0, 1, 0]]]);
    const clipOf = bindAll(
      { spin: buildClip(rig, { 'base.rotation': [[0, turn('y', 40)]] }) },
      rig,
    );
    const project = projectOf('top', [{ strips: [{ file: 'spin' }, { file: 'spin', start: 1 }] }]);
    const found = findJoinOptions(
      project,
      project.characters[0].layers[0].strips[1].id,
      rig,
      clipOf,
    );
    expect('refusal' in found && render(found.refusal)).toMatch(/no feet/);
  });
});

describe('pace', () => {
  it('leaves both strips on time outside their window', () => {
    const strips = [{ file: 'take' }, { file: 'take', start: 2.4, pace: 2 }];
    const [a, b] = playClips(projectOf('walker', [{ strips }]), CLIPS).compiled.layers[0].strips;
    expect(clipTime(a, 2.4)).toBeCloseTo(2.4, 9);
    expect(clipTime(b, 3.4)).toBeCloseTo(1, 9);
    // From half speed to whole, it plays 0.75 s of its clip in the second that the window lasts.
    expect(clipTime(b, 2.4)).toBeCloseTo(0.25, 9);
  });
});

describe('Make loop', () => {
  const advise = (file: keyof typeof CLIPS): ReturnType<typeof makeLoop> => {
    const [strip] = projectOf('walker', [{ strips: [{ file }] }]).characters[0].layers[0].strips;
    return makeLoop(strip, WALKER, bindAll(CLIPS)(strip));
  };

  it('keeps every whole cycle of a take, and its length on the timeline', () => {
    const advice = advise('take');
    const { in: from = 0, out = 3.4, loop = 0 } = 'settings' in advice ? advice.settings : {};
    expect(out - from).toBeCloseTo(3, 6);
    expect(3 * loop).toBeCloseTo(3.4, 6);
  });

  it('says why a fall has no cycle', () => {
    const advice = advise('fall');
    expect('refusal' in advice && render(advice.refusal)).toMatch(/no cycle/);
  });
});
