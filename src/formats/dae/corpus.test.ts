import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../../testing/corpus';
import { NO_FILES, placeOf, rounded, surfaceOf } from '../../testing/read-scene';
import type { Asset } from '../asset';
import { readDae } from './read';

function read(path: string): Promise<Asset> {
  return readDae(readFileSync(corpusPath(path)), NO_FILES);
}

describe.skipIf(!hasCorpus)('real COLLADA files', { timeout: 30_000 }, () => {
  // The expected positions, at frame 10, are from assimp 5's export to glTF.
  it.each([
    [
      'astroboy-maya/astro_maya',
      24,
      1,
      26,
      [0.02123, 0.09262, -0.00149, -0.00888, 0.01464, -0.01749],
    ],
    ['astroboy-max/astro_max', 30, 0, 35, [0.00814, 0.09966, 0.01413, -0.01767, 0.0169, -0.00499]],
  ])(
    '%s walks from a T-pose, under its real joint names',
    async (path, fps, first, last, places) => {
      const asset = await read(`models/${path}.dae`);
      expect(asset.clips).toMatchObject([
        { fps, durationSeconds: expect.closeTo((last - first) / fps, 9) },
      ]);
      const walking = ['L_wrist', 'R_ankle'].flatMap((name) =>
        placeOf(asset, name, (10 - first) / fps),
      );
      expect(rounded(walking, 5)).toEqual(places);
      const [x, y, z] = placeOf(asset, 'L_wrist');
      expect(rounded(placeOf(asset, 'R_wrist'), 3)).toEqual(rounded([-x, y, z], 3));
    },
  );

  it('reads the cowboy from Blender', async () => {
    const asset = await read('models/cowboy/model.dae');
    expect(asset.rig.bones).toHaveLength(16);
    expect(asset.clips).toMatchObject([{ fps: 24, durationSeconds: 20 / 24 }]);
    expect(placeOf(asset, 'Torso')[1]).toBeCloseTo(3.211, 3);
    const { meshes, images } = surfaceOf(asset);
    expect(meshes[0].indices).toHaveLength(3 * 1420);
    expect(images).toEqual([{ name: 'character%20Texture.png' }]);
  });

  it('reads a skeleton with no mesh', async () => {
    const asset = await read('motions/dae/pab_walk.dae');
    expect([asset.rig.bones.length, asset.surface]).toEqual([67, undefined]);
    const [from, to] = [0, 1.9].map((time) => placeOf(asset, 'Hips', time));
    expect(Math.hypot(to[0] - from[0], to[2] - from[2])).toBeCloseTo(1.43, 2);
  });
});
