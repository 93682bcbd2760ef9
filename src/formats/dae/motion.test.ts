import { describe, expect, it } from 'vitest';
import { degreesBetween, turn } from '../../testing/build';
import { animation, collada, library } from '../../testing/dae';
import {
  NO_FILES,
  placeOf,
  poseAt,
  rotationOf,
  rounded,
  warningCodes,
} from '../../testing/read-scene';
import type { Asset } from '../asset';
import { readDae } from './read';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const JOINT = `<node id="rig.arm" sid="bone0" name="Left Arm" type="JOINT">
  <translate sid="move">0 0 0</translate><rotate sid="turnY">0 1 0 0</rotate>
  <matrix sid="transform">${IDENTITY.join(' ')}</matrix></node>`;

type Sources = Parameters<typeof animation>[2];

function play(channels: Record<string, Sources>, clips = ''): Promise<Asset> {
  const all = Object.entries(channels).map(([target, keys], i) =>
    animation(`a${i}`, `rig.arm/${target}`, keys),
  );
  return readDae(collada(JOINT, library('animations', ...all) + clips), NO_FILES);
}

function ramp(to: number): Sources {
  return { INPUT: [0, 1], OUTPUT: [0, to] };
}

describe('COLLADA motion', () => {
  it('joins channels on single axes, and keeps whole turns', async () => {
    const asset = await play({ 'move.X': ramp(2), 'move(2)': ramp(4), 'turnY.ANGLE': ramp(720) });
    expect(rounded(placeOf(asset, 'Left Arm', 0.125))).toEqual([0.25, 0, 0.5]);
    expect(degreesBetween(rotationOf(asset, 'Left Arm', 0.125), turn('y', 90))).toBeLessThan(0.01);
  });

  it.each([
    ['column first', 'transform(3)(0)', 'transform(3)(1)'],
    ['row first', 'transform(0)(3)', 'transform(1)(3)'],
  ])('joins channels on matrix elements, %s', async (_, x, y) => {
    const asset = await play({ [x]: ramp(2), [y]: ramp(6) });
    expect(rounded(placeOf(asset, 'Left Arm', 0.5))).toEqual([1, 3, 0]);
  });

  it('rotates a matrix without shrinking it, even where a clip ends between keys', async () => {
    const quarterTurn = [0, -1, 0, 3, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    const clips = library('animation_clips', '<animation_clip end="0.5"/>');
    const asset = await play(
      { transform: { INPUT: [0, 1.5], OUTPUT: [...IDENTITY, ...quarterTurn] } },
      clips,
    );
    expect(degreesBetween(rotationOf(asset, 'Left Arm', 0.5), turn('z', 30))).toBeLessThan(0.01);
    const { positions, scales } = poseAt(asset, 0.5);
    expect(rounded([...positions, ...scales])).toEqual([1, 0, 0, 1, 1, 1]);
  });

  it.each<[string, Sources, number]>([
    ['STEP', {}, 0],
    ['LINEAR', {}, 0.8],
    // With handle times 0.9 and 0.9, the Bezier's middle is at 0.8 s.
    ['BEZIER', { OUT_TANGENT: [0.9, 0, 0, 0], IN_TANGENT: [0, 0, 0.9, 1] }, 0.5],
    ['BEZIER', { OUT_TANGENT: [0, 0], IN_TANGENT: [1, 1] }, 0.896],
    ['HERMITE', { OUT_TANGENT: [0, 0], IN_TANGENT: [0, 0] }, 0.896],
  ])('interpolates %s with %j', async (kind, tangents, expected) => {
    const asset = await play({
      'move.X': { ...ramp(1), INTERPOLATION: [kind, kind], ...tangents },
    });
    expect(placeOf(asset, 'Left Arm', 0.8)[0]).toBeCloseTo(expected, 4);
  });

  it('shifts named clips to 0, each with its own animations', async () => {
    const clip = (name: string, start: number, end: number, id: string): string =>
      `<animation_clip name="${name}" start="${start}" end="${end}"><instance_animation url="#${id}"/></animation_clip>`;
    const keys = { INPUT: [0, 10], OUTPUT: [0, 10] };
    const clips = library(
      'animation_clips',
      clip('Walk', 2, 5, 'a0'),
      clip('Jump', 6, 7, 'a1'),
      clip('None', 0, 1, 'lost'),
    );
    const asset = await play({ 'move.X': keys, 'move.Y': keys }, clips);
    expect(asset.clips).toMatchObject([
      { name: 'Walk', durationSeconds: 3 },
      { name: 'Jump', durationSeconds: 1 },
    ]);
    expect(placeOf(asset, 'Left Arm', 0, 0)).toEqual([2, 0, 0]);
    expect(placeOf(asset, 'Left Arm', 1, 1)).toEqual([0, 7, 0]);
    expect(warningCodes(asset)).toEqual(['empty-take']);
  });

  it('reports a channel that moves nothing', async () => {
    const asset = await play({ visibility: ramp(1) });
    expect([asset.clips, warningCodes(asset)]).toEqual([[], ['stray-channel']]);
  });

  it('reports a channel whose keys are missing', async () => {
    const asset = await play({ transform: {} });
    expect([asset.clips, warningCodes(asset)]).toEqual([[], ['keyless-channel']]);
  });

  it('refuses a key at a huge time', async () => {
    const reading = play({ 'turnY.ANGLE': { INPUT: [0, 1e12], OUTPUT: [0, 90] } });
    await expect(reading).rejects.toMatchObject({ code: 'limit' });
  });
});

it("plays a joint whose real parent Blender left out, in the space of that parent's twin", async () => {
  // The spine is turned a quarter about Z, so the thigh, 0.1 m to its +X side, is along its -Y.
  const spine = [0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1];
  const moved = (matrix: number[], x: number, y: number): number[] => matrix.with(3, x).with(7, y);
  const joint = (id: string, matrix: number[]): string =>
    `<node id="${id}" type="JOINT"><matrix sid="transform">${matrix.join(' ')}</matrix></node>`;
  const keys = (id: string, from: number[], to = from): string =>
    animation(`${id}-keys`, `${id}/transform`, { INPUT: [0, 1], OUTPUT: [...from, ...to] });
  const channels = [
    keys('spine', spine, moved(spine, 0, 0.5)),
    keys('control', IDENTITY),
    keys('thigh', moved(IDENTITY, 0, -0.1)),
  ];
  const joints = joint('spine', spine) + joint('thigh', moved(spine, 0.1, 1));
  const asset = await readDae(collada(joints, library('animations', ...channels)), NO_FILES);
  expect(rounded(placeOf(asset, 'thigh', 0))).toEqual([0.1, 1, 0]);
  expect(rounded(placeOf(asset, 'thigh', 1))).toEqual([0.1, 0.5, 0]);
});
