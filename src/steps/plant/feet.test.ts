import { describe, expect, it } from 'vitest';
import { bindClip } from '../../bind/bind';
import { contactsOf } from '../../bind/feet/contacts';
import { packClip } from '../../bind/pack/pack';
import type { Clip } from '../../rig/clip';
import { createPose } from '../../rig/pose';
import type { Evaluator } from '../../runtime/evaluator';
import { LiveCharacter } from '../../runtime/live';
import { buildClip, buildRig, turn } from '../../testing/build';
import { bindAll, buildWalk, playClips, WALKER } from '../../testing/gait';
import { type LayersFile, projectOf } from '../../testing/library';
import { film } from '../../testing/transitions';

const CLIPS = {
  walk: buildWalk(),
  quick: buildWalk({ seconds: 0.7, strideMetres: 1 }),
  // The hips go 20% too far, so each foot slides 0.6 × 0.18 m = 10.8 cm a step.
  skate: buildWalk({ travelMetres: 1.08 }),
  sunk: buildWalk({ sunkMetres: 0.02 }),
  inPlace: buildWalk({ travelMetres: 0 }),
  lean: buildClip(WALKER, { 'hips.rotation': [[0, turn('z', 6)]] }),
};

function play(layers: LayersFile): Evaluator {
  return playClips(projectOf('walker', layers), CLIPS);
}

/** How far the left ankle gets from where it was at `from`, at times that miss the planting grid. */
function leftSlide(evaluator: Evaluator, from: number, to: number): number {
  const shot = film(evaluator, 97);
  const first = Math.ceil(from * 97);
  const frames = Array.from({ length: Math.floor(to * 97) - first }, (_, i) => first + i);
  return Math.max(...frames.map((n) => shot(n).leftFoot.distanceTo(shot(first).leftFoot)));
}

describe('contacts', () => {
  it.each(['walk', 'inPlace', 'sunk'] as const)('finds the steps of %s', (name) => {
    const [left, right] = contactsOf(WALKER, packClip(WALKER, CLIPS[name]))?.feet ?? [];
    const rounded = (steps = left.steps): number[][] =>
      steps
        .map(({ start, end }) => [start, end].map((time) => Math.round(time * 10) / 10))
        .filter(([start, end]) => end > start);
    expect(rounded(left.steps)).toEqual([[0, 0.6]]);
    expect(rounded(right.steps)).toEqual([
      [0, 0.1],
      [0.5, 1],
    ]);
  });

  it('finds none in the air, and has nothing to say of a clip that leaves the legs alone', () => {
    const flying = contactsOf(WALKER, packClip(WALKER, buildWalk({ sunkMetres: -0.3 })));
    expect(flying?.feet.flatMap(({ steps }) => steps)).toEqual([]);
    expect(contactsOf(WALKER, packClip(WALKER, CLIPS.lean))).toBeUndefined();
  });
});

describe('travel', () => {
  const bind = (clip: Clip): ReturnType<typeof bindClip> => {
    const party = { rig: WALKER, settings: {} };
    const plain = { ik: true, skipRest: false, mirror: false, smooth: 0, matchHeading: false };
    return bindClip(clip, party, party, { ...plain, travel: true });
  };

  it('gives a cycle in place the stride of its feet', () => {
    const { clip, report } = bind(CLIPS.inPlace);
    expect(clip.ground?.keys.at(-2)).toBeCloseTo(0.9, 1);
    expect(clip.ground?.keys.at(-4)).toBeCloseTo(0, 6);
    expect(report.warnings).toEqual([]);
  });

  it('leaves a clip that already travels, and says so', () => {
    const { clip, report } = bind(CLIPS.walk);
    expect(clip.ground?.keys.at(-2)).toBeCloseTo(0.9, 6);
    expect(report.warnings.map(({ code }) => code)).toEqual(['no-travel']);
  });

  it('does not key the hips of a clip that it has no effect on', () => {
    expect(bind(CLIPS.lean).clip.channels.position.targets).toHaveLength(0);
  });

  it('moves a cycle that keys the position of another bone, and not of the hips', () => {
    const legs = CLIPS.inPlace.tracks.filter(({ channel }) => channel === 'rotation');
    const nod = buildClip(WALKER, { 'head.position': [[0, [0, 0.1, 0]]] }).tracks;
    const { clip } = bind({ ...CLIPS.inPlace, tracks: [...legs, ...nod] });
    expect(clip.ground?.keys.at(-2)).toBeCloseTo(0.9, 1);
  });
});

describe('plantFeet', () => {
  it('stops a foot that skates, without stretching the leg', () => {
    expect(leftSlide(play([{ strips: [{ file: 'skate', loop: 3 }] }]), 1, 1.6)).toBeGreaterThan(
      0.1,
    );
    const planted = play([{ strips: [{ file: 'skate', loop: 3, plantFeet: true }] }]);
    expect(leftSlide(planted, 1, 1.6)).toBeLessThan(1e-4);
    const shot = film(planted);
    for (let n = 0; n <= 90; n++) {
      expect(shot(n).leftUpperLeg.distanceTo(shot(n).leftLowerLeg)).toBeCloseTo(0.45, 6);
      expect(shot(n).leftLowerLeg.distanceTo(shot(n).leftFoot)).toBeCloseTo(0.4, 6);
    }
  });

  it('lifts feet out of the floor, up to the last instant', () => {
    const shot = film(play([{ strips: [{ file: 'sunk', plantFeet: true }] }]));
    for (let n = 0; n <= 30; n++) {
      expect(shot(n).rightFoot.y).toBeGreaterThan(0.1 - 1e-4);
      expect(shot(n).rightToes.y).toBeGreaterThan(0.02 - 1e-4);
    }
  });

  it('holds under a layer that swings the hips', () => {
    const layers = (plantFeet: boolean): LayersFile => [
      { strips: [{ file: 'walk', loop: 3, plantFeet }] },
      { mode: 'additive', strips: [{ file: 'lean', start: 1.1, fadeIn: 0.4, clamp: true }] },
    ];
    expect(leftSlide(play(layers(false)), 1, 1.6)).toBeGreaterThan(0.07);
    expect(leftSlide(play(layers(true)), 1, 1.6)).toBeLessThan(1e-4);
  });

  it.each([{ file: 'inPlace' }, { file: 'walk', root: 'inPlace' }] as const)(
    'lets the feet of %o slip away, as they are meant to',
    (strip) => {
      const planted = play([{ strips: [{ ...strip, plantFeet: true }] }]);
      expect(leftSlide(planted, 0, 0.6)).toBeCloseTo(0.54, 1);
    },
  );

  it('gives the same poses in any order, long after it has forgotten them', () => {
    const layers: LayersFile = [
      {
        strips: [
          { file: 'skate', loop: 40, plantFeet: true },
          { file: 'quick', start: 39.4, loop: 40, plantFeet: true, pace: 1.4, blend: 'ease' },
        ],
      },
    ];
    const times = Array.from({ length: 200 }, (_, i) => i * 0.331);
    const posesAt = (evaluator: Evaluator, order: number[]): Map<number, number[]> => {
      const pose = createPose(WALKER);
      return new Map(
        order.map((time) => {
          evaluator.poseAt(pose, time);
          return [time, [...pose.values]];
        }),
      );
    };
    const shuffled = times.map((_, i) => times[(i * 77) % times.length]);
    const evaluator = play(layers);
    const forwards = posesAt(evaluator, times);
    expect(posesAt(evaluator, times.toReversed())).toEqual(forwards);
    expect(posesAt(play(layers), shuffled)).toEqual(forwards);
  });

  it('keeps a foot where it is when a live event fires', () => {
    const cue = { event: 1, file: 'walk', fadeIn: 0.8, loop: -1, plantFeet: true };
    const project = projectOf('walker', [
      { strips: [{ file: 'skate', loop: -1, plantFeet: true }], cues: [cue] },
    ]);
    const [character] = project.characters;
    const live = new LiveCharacter({ character, rig: WALKER, clipOf: bindAll(CLIPS) });
    live.advance(1.1);
    const before = film(live.evaluator)(33);
    live.fire(character.layers[0].id, 1);
    const after = film(live.evaluator)(33);
    for (const role of ['hips', 'leftFoot', 'rightFoot']) {
      expect(after[role].distanceTo(before[role])).toBeLessThan(1e-3);
    }
    live.advance(1.4);
    expect(film(live.evaluator)(42).leftFoot.distanceTo(before.leftFoot)).toBeLessThan(1e-3);
  });

  it('warns on a rig with no feet, and changes nothing', () => {
    const rig = buildRig([['base', null, [0, 1, 0]]]);
    const spin = buildClip(rig, { 'base.rotation': [[0, turn('y', 40)]] });
    const project = projectOf('top', [{ strips: [{ file: 'spin', plantFeet: true }] }]);
    const evaluator = playClips(project, { spin }, rig);
    const pose = createPose(rig);
    evaluator.poseAt(pose, 0.5);
    expect(evaluator.warnings.map(({ code }) => code)).toEqual(['no-feet']);
    expect(pose.rotations[1]).toBeCloseTo(Math.sin(Math.PI / 9), 6);
  });
});
