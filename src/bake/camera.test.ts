import { readFileSync } from 'node:fs';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine';
import { Scene } from '@babylonjs/core/scene';
import { VmdLoader } from 'babylon-mmd/esm/Loader/vmdLoader';
import 'babylon-mmd/esm/Runtime/Animation/mmdRuntimeCameraAnimation';
import { MmdCamera } from 'babylon-mmd/esm/Runtime/mmdCamera';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { readVmd } from '../formats/vmd/read';
import { type CameraMotion, cameraSeconds, cutFrames } from '../media/camera/keys';
import { type PlacedCamera, shotAt } from '../media/camera/sequence';
import { keyedLight } from '../media/light/keys';
import { corpusPath, hasCorpus } from '../testing/corpus';
import { buildCameraVmd } from '../testing/media';
import { bakeCamera } from './camera';

const EASED = [0, 1, 2, 3, 4, 5].map((c) => [60 + 10 * c, 70 - 10 * c, 5 * c, 127 - 7 * c]);

/** Has unsorted and repeated keys, easing on every channel, a 540° turn, and a cut at frame 61. */
const CRANE = buildCameraVmd([
  {
    frame: 60,
    target: [8, 14, -6],
    rotation: [0.5, 9.4, -0.3],
    distance: -20,
    fov: 45,
    curves: EASED,
  },
  { frame: 0, fov: 99 },
  { frame: 0, rotation: [-0.2, 0, 0.1] },
  { frame: 61, target: [-30, 5, 2], distance: 0, fov: 12 },
  { frame: 120, target: [-10, 9, 2], rotation: [0, -1, 0], distance: 8, fov: 12, curves: EASED },
]);
const DOLLY = buildCameraVmd([{ frame: 0 }, { frame: 90, distance: -15 }]);

function keysOf(bytes: Uint8Array): CameraMotion {
  return readVmd(bytes).camera ?? [];
}

function place(bytes: Uint8Array, settings: Partial<PlacedCamera> = {}): PlacedCamera {
  const keys = keysOf(bytes);
  return { keys, start: 0, in: 0, end: cameraSeconds(keys), ...settings };
}

/**
 * The largest differences between our cameras and babylon-mmd playing a file, at the given frames.
 */
async function againstBabylon(
  cameras: PlacedCamera[],
  bytes: Uint8Array,
  frames: number[],
  fromSeconds = 0,
): Promise<{ mm: number; degrees: number; fov: number }> {
  const scene = new Scene(new NullEngine());
  const camera = new MmdCamera('camera', undefined, scene);
  const motion = await new VmdLoader(scene).loadFromBufferAsync('camera', bytes.slice().buffer);
  camera.setRuntimeAnimation(camera.createRuntimeAnimation(motion));
  const worst = { mm: 0, degrees: 0, fov: 0 };
  for (const frame of frames) {
    camera.animate(frame);
    const { m } = camera.getViewMatrix(true).clone().invert();
    const row = (n: number): Vector3 => new Vector3(m[4 * n], m[4 * n + 1], -m[4 * n + 2]);
    const shot = shotAt(cameras, fromSeconds + frame / 30);
    if (!shot) throw new Error('There is no camera.');
    const turned = (y: number, z: number): Vector3 =>
      new Vector3(0, y, z).applyQuaternion(new Quaternion(...shot.rotation));
    const apart = row(3)
      .multiplyScalar(0.08)
      .distanceTo(new Vector3(...shot.position));
    const radians = Math.max(row(1).angleTo(turned(1, 0)), row(2).angleTo(turned(0, -1)));
    worst.mm = Math.max(worst.mm, 1000 * apart);
    worst.degrees = Math.max(worst.degrees, (radians * 180) / Math.PI);
    worst.fov = Math.max(worst.fov, Math.abs((camera.fov * 180) / Math.PI - shot.fovDegrees));
  }
  return worst;
}

const upTo = (last: number, step = 1): number[] =>
  Array.from({ length: last / step + 1 }, (_, n) => n * step);

describe('a camera motion', () => {
  test("starts where MMD's default camera stands, in front of the character", () => {
    const shot = shotAt([place(DOLLY)], 0);
    expect(shot?.position).toEqual([0, 0.8, 3.6].map((at) => expect.closeTo(at)));
    expect(shot?.focus).toEqual([0, 0.8, 0].map((at) => expect.closeTo(at)));
  });

  test('holds its shot right up to a cut', () => {
    const crane = [place(CRANE)];
    expect(cutFrames(crane[0].keys)).toEqual([61]);
    expect(shotAt(crane, 60.99 / 30)).toEqual(shotAt(crane, 2));
    expect(shotAt(crane, 61 / 30)?.position).toEqual(
      [-2.4, 0.4, -0.16].map((at) => expect.closeTo(at)),
    );
  });

  // babylon-mmd solves a curve to about 1e-5, which becomes visible over a 540° turn.
  test('matches babylon-mmd, between frames too', async () => {
    const worst = await againstBabylon([place(CRANE)], CRANE, upTo(120, 0.5));
    expect(worst.mm).toBeLessThan(2);
    expect(worst.degrees).toBeLessThan(0.05);
    expect(worst.fov).toBeLessThan(0.01);
  });

  test.skipIf(!hasCorpus)('matches babylon-mmd on a real dance', async () => {
    const bytes = new Uint8Array(readFileSync(corpusPath('motions/vmd/wavefile_camera.vmd')));
    const worst = await againstBabylon([place(bytes)], bytes, upTo(2816, 0.5));
    expect(worst.mm).toBeLessThan(1);
    expect(worst.degrees).toBeLessThan(0.02);
    expect(worst.fov).toBeLessThan(0.01);
    const whole = bakeCamera([place(bytes)], { start: 0, end: 2816 / 30 });
    expect(keysOf(whole.bytes).slice(1)).toEqual(keysOf(bytes).slice(1));
  });
});

describe('camera strips', () => {
  const distanceAt = (cameras: PlacedCamera[], time: number): number =>
    (shotAt(cameras, time)?.position[2] ?? 0) / 0.08;

  test('play the one that started last, resume when a nested one ends, and hold in gaps', () => {
    const cameras = [place(DOLLY, { start: 2, end: 3, in: 2 }), place(DOLLY, { start: 1, end: 4 })];
    const distances = [0, 1.5, 2, 3, 3.5, 9].map((time) => distanceAt(cameras, time));
    expect(distances).toEqual([45, 40, 25, 15, 20, 15].map((d) => expect.closeTo(d)));
  });

  test('export as one VMD that babylon-mmd plays alike, trimmed in mid-curve', async () => {
    const cameras = [
      place(CRANE, { start: 0.5, in: 0.4, end: 3.5 }),
      place(DOLLY, { start: 4, in: 1, end: 5.5 }),
      place(CRANE, { start: 5, in: 3, end: 6 }),
    ];
    const { bytes, warnings } = bakeCamera(cameras, { start: 0.2, end: 6.2 });
    const worst = await againstBabylon(cameras, bytes, upTo(180), 0.2);
    expect(worst.mm).toBeLessThan(2);
    expect(worst.degrees).toBeLessThan(0.05);
    expect(worst.fov).toBeLessThanOrEqual(0.501);
    expect(cutFrames(keysOf(bytes))).toEqual(expect.arrayContaining([58, 114, 144]));
    expect(keysOf(bytes).length).toBeLessThan(45);
    expect(warnings).toEqual([]);
    expect(new TextDecoder('shift_jis').decode(bytes.subarray(30, 42))).toBe('カメラ・照明');
  });

  test('at another speed export with their moves and cuts retimed', async () => {
    const cameras = [place(CRANE, { speed: 1.25, end: 3.2 })];
    const { bytes, warnings } = bakeCamera(cameras, { start: 0, end: 3.2 });
    expect((await againstBabylon(cameras, bytes, upTo(96))).mm).toBeLessThan(2);
    // The cut at frame 61 falls at 48.8.
    expect(cutFrames(keysOf(bytes))).toContain(49);
    expect(warnings).toEqual([]);
  });

  test('that start between frames keep their cuts sharp, with a warning', () => {
    const { bytes, warnings } = bakeCamera([place(CRANE, { start: 0.31, end: 4.31 })], {
      start: 0,
      end: 4,
    });
    expect(cutFrames(keysOf(bytes))).toContain(70);
    expect(warnings).toMatchObject([{ code: 'camera-off-frame' }]);
  });
});

test('a camera carries the light keys that play, trimmed with it', () => {
  const keys =
    readVmd(
      buildCameraVmd(
        [{ frame: 0 }],
        [
          [0, [0, 0, 0], [0, -1, 0]],
          [60, [1, 0.5, 0], [0, -1, 0]],
          [61, [0, 0, 1], [0, 0, 1]],
        ],
      ),
    ).light ?? [];
  const { bytes } = bakeCamera([place(DOLLY)], { start: 1, end: 3 }, (time) =>
    keyedLight(keys, Math.round(30 * time)),
  );
  // The light section is the last but two, and each key is a frame and six floats.
  const view = new DataView(bytes.buffer, bytes.length - 8 - 4 * 28);
  const written = [0, 1, 2, 3].map((key) => [
    view.getUint32(28 * key, true),
    ...[1, 2, 3, 4, 5, 6].map(
      (k) => Number(view.getFloat32(28 * key + 4 * k, true).toFixed(4)) + 0,
    ),
  ]);
  expect(written).toEqual([
    [0, 0.5, 0.25, 0, 0, -1, 0],
    [30, 1, 0.5, 0, 0, -1, 0],
    [31, 0, 0, 1, 0, 0, 1],
    [60, 0, 0, 1, 0, 0, 1],
  ]);
});
