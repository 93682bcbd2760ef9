import { describe, expect, it } from 'vitest';
import { restoreProject } from '../../project/restore';
import type { Strip } from '../../project/schema';
import type { BoundClip } from '../../rig/bound-clip';
import type { Clip } from '../../rig/clip';
import { BALL, HEEL } from '../../rig/legs';
import { DEGREE } from '../../rig/math';
import { compileCharacter } from '../../runtime/evaluator';
import { bindOptions } from '../../runtime/request';
import { buildClip, type KeysByTrack, turn } from '../../testing/build';
import { buildWalk, WALKER } from '../../testing/gait';
import { projectOf } from '../../testing/library';
import { type Film, film, groundDistance } from '../../testing/transitions';
import { bindClip } from '../bind';
import { contactsOf } from './contacts';
import { legsOf } from './legs';

const PARTY = { rig: WALKER, settings: {} };
/** The hips go 20% too far, so a foot that is down slides 0.18 m a second. */
const SKATE = buildWalk({ travelMetres: 1.08 });

function play(clip: Clip, settings: Partial<Strip>): { bound: BoundClip; shot: Film } {
  const [character] = projectOf('walker', [{ strips: [{ file: 'clip', ...settings }] }]).characters;
  const bound = bindClip(clip, PARTY, PARTY, bindOptions(character.layers[0].strips[0])).clip;
  bound.startSeconds = clip.startSeconds;
  return {
    bound,
    shot: film(
      compileCharacter(character, WALKER, () => bound),
      60,
    ),
  };
}

function stepsOf(bound: BoundClip): number[][][] {
  const { feet = [] } = contactsOf(WALKER, bound) ?? {};
  return feet.map(({ steps }) =>
    steps.map(({ start, end }) => [start, end].map((t) => Number(t.toFixed(6)))),
  );
}

describe('the contacts key', () => {
  it('replaces what is found for one foot, sorted, joined and cut to the clip', () => {
    const contacts: Strip['contacts'] = {
      leftFoot: [
        [0.9, 7],
        [0.2, 0.4],
        [0.1, 0.3],
        [-2, -1],
      ],
    };
    const [left, right] = stepsOf(play(SKATE, { contacts }).bound);
    expect(left).toEqual([
      [0.1, 0.4],
      [0.9, 1],
    ]);
    expect(right).toEqual(stepsOf(play(SKATE, {}).bound)[1]);
  });

  it('is in the seconds of the file, and follows its foot through a mirror', () => {
    const { bound } = play(
      { ...SKATE, startSeconds: 10 },
      { mirror: true, contacts: { leftFoot: [[10.1, 10.4]] } },
    );
    expect(stepsOf(bound)[1]).toEqual([[0.1, 0.4]]);
  });

  it.each([
    { settings: {}, held: [6, 24], free: [25, 36] },
    { settings: { loop: 2, seam: 0.05 }, held: [66, 84], free: [85, 96] },
    { settings: { reverse: true, speed: 0.5 }, held: [72, 108], free: [48, 71] },
  ])('plants a foot only where it is marked, with $settings', ({ settings, held, free }) => {
    const { shot } = play(SKATE, {
      ...settings,
      plantFeet: true,
      contacts: { leftFoot: [[0.1, 0.4]] },
    });
    const slide = ([from, to]: number[]): number =>
      groundDistance(shot(from).leftFoot, shot(to).leftFoot);
    expect(slide(held)).toBeLessThan(1e-4);
    expect(slide(free)).toBeGreaterThan(0.02);
  });

  it('plants a foot that slides too fast to be found', () => {
    const gliding = buildWalk({ strideMetres: 0.3, travelMetres: 0.9 });
    const slide = (contacts: Strip['contacts']): number => {
      const { shot } = play(gliding, { plantFeet: true, contacts });
      return groundDistance(shot(6).leftFoot, shot(24).leftFoot);
    };
    expect(slide(undefined)).toBeGreaterThan(0.1);
    expect(slide({ leftFoot: [[0.1, 0.4]] })).toBeLessThan(1e-4);
  });

  it('gives a cycle in place the travel of the feet that are marked', () => {
    const travel = (contacts: Strip['contacts']): number | undefined =>
      play(buildWalk({ travelMetres: 0 }), { travel: true, contacts }).bound.ground?.keys.at(-2);
    expect(travel({ leftFoot: [[0.1, 0.5]], rightFoot: [] })).toBeCloseTo(0.9, 2);
    expect(travel({ leftFoot: [], rightFoot: [] })).toBeCloseTo(0, 6);
  });

  it.each([{ leftFoot: [[0.5, 0.2]] }, { leftFoot: [0.1, 0.2] }, { leftHand: [] }])(
    'refuses %j',
    (contacts) => {
      const characters = [{ model: 'walker', layers: [{ strips: [{ contacts }] }] }];
      expect(() => restoreProject({ kasane: 2, characters })).toThrow(/contacts/);
    },
  );
});

describe('a flat foot that turns', () => {
  /** Stands for half a second, turns the whole body about the left ball in a second, and stands. */
  function turnOnBall(degrees: number): Clip {
    const ball = (legsOf(WALKER)?.both[0].toBall ?? [])[2];
    const [, height] = WALKER.nodes[WALKER.roles.hips ?? 0].position;
    const [x] = WALKER.nodes[WALKER.roles.leftUpperLeg ?? 0].position;
    const keys: KeysByTrack = { 'hips.position': [], 'hips.rotation': [] };
    for (let key = 0; key <= 120; key++) {
      const angle = degrees * Math.min(1, Math.max(0, key / 60 - 0.5));
      const [cos, sin] = [Math.cos(angle * DEGREE), Math.sin(angle * DEGREE)];
      keys['hips.position'].push([
        key / 60,
        [x - x * cos - ball * sin, height, ball + x * sin - ball * cos],
      ]);
      keys['hips.rotation'].push([key / 60, turn('y', angle)]);
    }
    return buildClip(WALKER, { ...keys, 'leftUpperLeg.rotation': [[0, turn('y', 0)]] });
  }
  const headingOf = (shot: Film, frame: number): number => {
    const { x, z } = shot(frame).leftToes.clone().sub(shot(frame).leftFoot);
    return Math.atan2(x, z) / DEGREE;
  };

  it('pivots on its ball', () => {
    const { bound, shot } = play(turnOnBall(90), { plantFeet: true });
    const parts = contactsOf(WALKER, bound)?.feet[0].parts;
    expect([parts?.[HEEL].length, parts?.[BALL].length]).toEqual([2, 1]);
    for (const [frame, degrees] of [
      [0, 0],
      [60, 45],
      [120, 90],
    ]) {
      expect(Math.abs(headingOf(shot, frame) - degrees)).toBeLessThan(2);
      expect(groundDistance(shot(frame).leftToes, shot(0).leftToes)).toBeLessThan(1e-4);
    }
  });

  it('is held if it only twists a little', () => {
    const { shot } = play(turnOnBall(12), { plantFeet: true });
    expect(headingOf(shot, 120)).toBeCloseTo(headingOf(shot, 0), 2);
  });
});
