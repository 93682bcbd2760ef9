import { Matrix4 } from 'three';
import { describe, expect, it } from 'vitest';
import { degreesBetween, turn } from '../../testing/build';
import { type FbxKey, type FbxProps, FbxScene, LINEAR } from '../../testing/fbx';
import { ENCODINGS, type Encoding, record } from '../../testing/fbx-records';
import {
  NO_FILES,
  placeOf,
  poseAt,
  rotationOf,
  rounded,
  warningCodes,
} from '../../testing/read-scene';
import type { Asset } from '../asset';
import { readFbx } from './read';

const METRES = { UnitScaleFactor: 100, TimeMode: 6 };

/** Keys from a flat list of times and values. */
function keys(flat: number[], flags = LINEAR, data?: number[]): FbxKey[] {
  return flat.flatMap((time, i): FbxKey[] => (i % 2 ? [] : [[time, flat[i + 1], flags, data]]));
}

function readKeyed(
  property: string,
  curves: Record<string, FbxKey[]>,
  [start, stop]: number[],
  encoding?: Encoding,
): Promise<Asset> {
  const scene = new FbxScene(METRES);
  scene.animate(scene.take('Take', start, stop).layer, scene.model('a'), property, curves);
  return readFbx(scene.encode(encoding), NO_FILES);
}

function xAt(asset: Asset, ...times: number[]): number[] {
  return rounded(
    times.map((time) => placeOf(asset, 'a', time)[0]),
    3,
  );
}

describe('FBX curves', () => {
  it('keep full revolutions', async () => {
    const asset = await readKeyed('Lcl Rotation', { Y: keys([0, 0, 4, 720]) }, [0, 4]);
    expect(asset.clips[0].durationSeconds).toBe(4);
    for (const time of [0.5, 1, 1.5, 3.21, 4]) {
      expect(degreesBetween(rotationOf(asset, 'a', time), turn('y', 180 * time))).toBeLessThan(
        0.01,
      );
    }
  });

  it('keep rotations of more than 180° per frame', async () => {
    const asset = await readKeyed('Lcl Rotation', { Y: keys([0, 0, 1, 9000]) }, [0, 1]);
    expect(degreesBetween(rotationOf(asset, 'a', 0.01), turn('y', 90))).toBeLessThan(0.01);
  });

  it('do not spin where baked angles wrap', async () => {
    const asset = await readKeyed('Lcl Rotation', { Y: keys([0, 178, 1 / 30, -178]) }, [0, 1 / 30]);
    expect(degreesBetween(rotationOf(asset, 'a', 1 / 60), turn('y', 180))).toBeLessThan(0.01);
  });

  it.each(ENCODINGS)('follow the tangents of a %s file', async (encoding) => {
    // A Hermite span from 0 to 1, leaving at slope 4 and arriving at -2.
    const X = keys([0, 0, 1, 1], 0x408, [4, -2, 0, 0]);
    const asset = await readKeyed('Lcl Translation', { X }, [0, 1], encoding);
    expect(xAt(asset, 0.2, 0.5)).toEqual([0.68, 1.25]);
  });

  it('follow weighted tangents', async () => {
    // With handle times 0.9 and 0.9, the Bezier's middle is at 0.8 s.
    const [weights] = new Float32Array(Uint16Array.of(8999, 1000).buffer);
    const X = keys([0, 0, 1, 1], 0x300_0408, [0, 0, weights, 0]);
    expect(xAt(await readKeyed('Lcl Translation', { X }, [0, 1]), 0.8)).toEqual([0.5]);
  });

  it.each([
    ['automatic', 0x2108, 1.125],
    ['TCB', 0x208, 1.125],
    ['non-overshooting', 0x6108, 1],
  ])('work out %s tangents, which are not stored', async (_, flags, expected) => {
    const X = keys([0, 0, 1, 1, 2, 1, 3, 0], flags);
    expect(xAt(await readKeyed('Lcl Translation', { X }, [0, 3]), 1.5)).toEqual([expected]);
  });

  it.each([
    ['until the next key', 0x2, [1, 1, 1, 5, 5, 7]],
    ["the next key's value", 0x102, [1, 5, 5, 5, 7, 7]],
  ])('hold %s', async (_, flags, expected) => {
    const X = keys([0, 1, 0.51, 5, 1, 7], flags);
    const asset = await readKeyed('Lcl Translation', { X }, [0, 1]);
    expect(xAt(asset, 0, 0.001, 0.509, 0.51, 0.999, 1)).toEqual(expected);
  });
});

describe('FBX curves outside their keys', () => {
  function readRepeating(
    type: string,
    repetition: number,
    X: FbxKey[],
    range: number[],
  ): Promise<Asset> {
    const scene = new FbxScene(METRES);
    const setting = [record('Type', [type.charCodeAt(0)]), record('Repetition', [repetition])];
    const extras = ['Pre', 'Post'].map((side) => record(`${side}-Extrapolation`, [], setting));
    const { layer } = scene.take('', range[0], range[1]);
    scene.animate(layer, scene.model('a'), 'Lcl Translation', { X }, extras);
    return readFbx(scene.encode(), NO_FILES);
  }

  it.each([
    ['hold', 'C', -1, [1, 1, 1.5, 3, 3]],
    ['repeat', 'R', -1, [1.5, 1.5, 1.5, 1.5, 1.5]],
    ['repeat once', 'R', 1, [1, 1.5, 1.5, 1.5, 3]],
    ['repeat with an offset', 'A', -1, [-2.5, -0.5, 1.5, 3.5, 5.5]],
    ['mirror', 'M', -1, [1.5, 2.5, 1.5, 2.5, 1.5]],
    ['keep their slope', 'K', -1, [-2.5, -0.5, 1.5, 3.5, 5.5]],
  ])('%s', async (_, type, repetition, expected) => {
    const asset = await readRepeating(type, repetition, keys([2, 1, 3, 3]), [0, 5]);
    expect(xAt(asset, 0.25, 1.25, 2.25, 3.25, 4.25)).toEqual(expected);
    expect(asset.warnings).toEqual([]);
  });

  it('mirror their tangents too', async () => {
    const asset = await readRepeating('M', -1, keys([0, 0, 1, 1], 0x408, [4, -2, 0, 0]), [0, 2]);
    expect(xAt(asset, 0.2, 1.8)).toEqual([0.68, 0.68]);
  });

  it('repeat in a take that has none of their keys', async () => {
    const asset = await readRepeating('A', -1, keys([0, 0, 1, 2]), [100, 101]);
    expect(xAt(asset, 0, 0.5)).toEqual([200, 201]);
  });

  it('are refused when they would repeat too many times', async () => {
    const reading = readRepeating('R', -1, keys([0, 0, 1e-4, 1]), [0, 7000]);
    await expect(reading).rejects.toMatchObject({ code: 'limit' });
  });
});

describe('FBX takes', () => {
  it('are cut to their range, shifted to 0 and keyed at both ends', async () => {
    const asset = await readKeyed('Lcl Translation', { X: keys([-5, -5, 5, 5]) }, [-1, 2]);
    expect([...asset.clips[0].tracks[0].times]).toEqual([0, 3]);
    expect(xAt(asset, 0, 3)).toEqual([-1, 2]);
  });

  it.each([
    [1004, 0, 141_120_000],
    [1004, 127, 46_186_158_000],
    [1003, 0, 46_186_158_000],
  ])('count time under header %d and TCDefinition %d in %d ticks', async (version, code, ticks) => {
    const scene = new FbxScene(METRES);
    const stop = (2 * ticks) / 46_186_158_000;
    const X = keys([0, 0, stop, 4]);
    scene.animate(scene.take('', 0, stop).layer, scene.model('a'), 'Lcl Translation', { X });
    const flags = record('OtherFlags', [], [record('TCDefinition', [code])]);
    const header = [record('FBXHeaderVersion', [version]), flags];
    const asset = await readFbx(scene.encode('ascii', header), NO_FILES);
    expect([asset.clips[0].durationSeconds, ...xAt(asset, 1)]).toEqual([2, 2]);
  });

  it.each([
    ['multiply', 0, [2, 4]],
    ['add', 1, [2.5, 5]],
  ])('mix the scales of an override layer that is set to %s', async (_, mode, expected) => {
    const scene = new FbxScene(METRES);
    const a = scene.model('a');
    const { stack, layer } = scene.take('', 0, 1);
    const upper = scene.layer(stack, { BlendMode: 1, Weight: 50, ScaleAccumulationMode: mode });
    scene.animate(layer, a, 'Lcl Scaling', { X: keys([0, 1, 1, 2]) });
    scene.animate(upper, a, 'Lcl Scaling', { X: keys([0, 4, 1, 8]) });
    const asset = await readFbx(scene.encode(), NO_FILES);
    expect(rounded([0, 1].map((time) => poseAt(asset, time).scales[0]))).toEqual(expected);
  });

  it('span their keys when they state no range', async () => {
    const asset = await readKeyed('Lcl Translation', { X: keys([2, 0, 5, 1]) }, [0, 0]);
    expect(asset.clips[0].durationSeconds).toBe(3);
  });

  it('span their keys, with a warning, when their range has none', async () => {
    const asset = await readKeyed('Lcl Translation', { X: keys([20, 0, 25, 1]) }, [0, 1]);
    expect(asset.clips[0].durationSeconds).toBe(5);
    expect(warningCodes(asset)).toEqual(['take-range']);
  });

  it('allocate nothing for a key at a huge time', async () => {
    const Y = keys([0, 0, 1e8, 90]);
    const { clips } = await readKeyed('Lcl Rotation', { Y }, [0, 1]);
    expect(clips[0].tracks[0].times).toHaveLength(31);
    await expect(readKeyed('Lcl Rotation', { Y }, [0, 1e8])).rejects.toMatchObject({
      code: 'limit',
    });
  });

  it('stay separate, and key only their own bones', async () => {
    const scene = new FbxScene(METRES);
    const bones = [scene.model('spine.001'), scene.model('spine001')];
    for (const [i, bone] of bones.entries()) {
      const { layer } = scene.take(`Take ${i}`, 10 * i, 11 * i + 1);
      scene.animate(layer, bone, 'Lcl Rotation', { X: keys([0, 30]) });
    }
    const { rig, clips } = await readFbx(scene.encode(), NO_FILES);
    const summaries = clips.map(({ durationSeconds, tracks }) => [
      durationSeconds,
      ...tracks.map(({ target, channel }) => `${rig.nodes[target].name} ${channel}`),
    ]);
    expect(summaries).toEqual([
      [1, 'spine.001 rotation'],
      [2, 'spine001 rotation'],
    ]);
  });

  it('play over the saved pose, while rest is the bind pose', async () => {
    const scene = new FbxScene(METRES);
    const a = scene.model('a', 0n, { 'Lcl Translation': [0, 2, 0] });
    const b = scene.model('b', a, { 'Lcl Translation': [1, 0, 0], 'Lcl Rotation': [0, 0, 90] });
    scene.model('c', b, { 'Lcl Translation': [1, 0, 0] });
    const mesh = scene.model('mesh', 0n, {}, 'Mesh');
    scene.skin(scene.geometry(mesh, [0, 0, 0, 1, 0, 0, 0, 1, 0], [[0, 1, 2]]), [
      { bone: a, bind: new Matrix4().setPosition(0, 1, 0), weights: { 0: 1 } },
      { bone: b, bind: new Matrix4().setPosition(1, 1, 0), weights: { 1: 1, 2: 1 } },
    ]);
    scene.animate(scene.take('', 0, 1).layer, a, 'Lcl Translation', { Z: keys([0, 0, 1, 4]) });
    const asset = await readFbx(scene.encode(), NO_FILES);
    expect(rounded(placeOf(asset, 'c'))).toEqual([2, 1, 0]);
    expect(rounded(placeOf(asset, 'c', 1))).toEqual([1, 3, 4]);
  });

  it.each<[string, FbxProps, number, number]>([
    ['add', { Weight: 50 }, 4, 40],
    ['override', { BlendMode: 1, Weight: 25 }, 2.5, 25],
    ['stay muted', { Mute: 1 }, 2, 20],
  ])('mix layers that %s', async (_, props, x, degrees) => {
    const scene = new FbxScene(METRES);
    const a = scene.model('a');
    const { stack, layer } = scene.take('', 0, 1);
    for (const [i, each] of [layer, scene.layer(stack, props)].entries()) {
      scene.animate(each, a, 'Lcl Translation', { X: keys([0, 0, 1, 2 + 2 * i]) });
      scene.animate(each, a, 'Lcl Rotation', { Z: keys([0, 0, 1, 20 + 20 * i]) });
    }
    const asset = await readFbx(scene.encode(), NO_FILES);
    expect(xAt(asset, 1)).toEqual([x]);
    expect(degreesBetween(rotationOf(asset, 'a', 1), turn('z', degrees))).toBeLessThan(0.01);
  });
});
